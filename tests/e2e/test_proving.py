"""Proofs in `cupper explore`: what is proved, and above all what must not be."""
import json
import os
import random
import re
import zipfile

from support import JDK, QUICK_JVM, ROOT, CupperTest, compile

CLAIMS = ROOT / "tests/e2e/proving/Claims.java"
ALLOW_OVERFLOW = ("--allow", "java.lang.StackOverflowError")
TASK = """import org.sosy_lab.sv_benchmarks.Verifier;
public class Main {
    static int down(int n) { return n <= 0 ? 7 : down(n - 1); }
    public static void main(String[] arguments) throws Exception { int n = Verifier.nondetInt(); %s }
}"""


def named(prefix):
    return re.findall(rf"static void ({prefix}\w+)\(", CLAIMS.read_text())


class ProvingTest(CupperTest):
    def explore(self, *arguments, workers=1):
        self.done = self.cupper("explore", "-j", workers, "--memory-limit", "2G", "--json", "result.json", *arguments)
        self.assertIn(self.done.returncode, (0, 1, 3), self.done.stderr)
        self.assertRegex(self.done.stderr, r"\A(cupper: wrote .*\n)?\Z")
        return json.loads((self.scratch / "result.json").read_text())

    def is_proved(self, classes, method, *options):
        """The proof comes before any run, so that the search cannot hide a wrong one by finding the error."""
        result = self.explore("--proof", "first", "--runs", 1, "-cp", classes, *options, "--method", method)
        self.assertTrue(result["verdict"] == "ok" or not result["exploration"]["proved"])
        return result["exploration"]["proved"]


class Claims(ProvingTest):
    def proved(self, names, *options):
        self.assertTrue(names)
        return [name for name in names if self.is_proved(compile([CLAIMS]), f"Claims#{name}", *options)]

    def test_what_holds_is_proved(self):
        self.assertEqual(self.proved(named("holds")), named("holds"))

    def test_near_misses_fail_on_java_and_are_not_proved(self):
        done = self.execute(JDK / "bin/java", *QUICK_JVM, "-ea", "-cp", compile([CLAIMS]), "Claims", status=0)
        self.assertLessEqual(set(named("misses")), set(done.stdout.split()))
        self.assertEqual(self.proved(named("misses"), *ALLOW_OVERFLOW, "--allow", "hang"), [])

    def test_a_loop_must_end_unless_hangs_are_allowed(self):
        self.assertEqual(self.proved(named("hangs")), [])
        self.assertEqual(self.proved(named("hangs"), "--allow", "hang"), named("hangs"))

    def test_a_recursion_must_be_shallow_unless_overflow_is_allowed(self):
        self.assertEqual(self.proved(named("overflows")), [])
        self.assertEqual(self.proved(named("overflows"), *ALLOW_OVERFLOW), named("overflows"))

    def test_a_small_stack_or_heap_is_left_to_the_search(self):
        for flag in ("-Xss200k", "-Xmx64m"):
            self.assertEqual(self.proved(["holdsForAddition"], flag), [])

    def test_arrays_that_may_be_one_object_are_not_proved_apart(self):
        classes = compile({"Twins.java": """class Twins {
            static void f(int[] a, int[] b) { if (a.length > 0 && b.length > 0) { a[0] = 1; b[0] = 2; assert a[0] == 1; } }
        }"""})
        self.assertFalse(self.is_proved(classes, "Twins#f"))

    def test_a_sink_in_the_application_is_left_to_the_search(self):
        classes = compile({
            "javax/persistence/EntityManager.java": "package javax.persistence; public interface EntityManager {}",
            "Shop.java": """class Shop implements javax.persistence.EntityManager {
                public void createQuery(String query) {}
                static void find(char name) { new Shop().createQuery("from Item where name = '" + name + "'"); }
            }"""})
        result = self.explore("--proof", "first", "-cp", classes, "--method", "Shop#find")
        self.assertEqual(([error["kind"] for error in result["errors"]], result["exploration"]["proved"]),
                         (["sql-injection"], False))

    def test_code_that_runs_before_main_is_left_to_the_search(self):
        classes = compile({"Early.java": """public class Early {
            static int divisor = 1;
            public static void agentmain(String options) { divisor = 0; }
            public static void main(String[] arguments) { divisor = 1 / divisor; }
        }"""})
        for name, attribute in (("plain.jar", ""), ("agent.jar", "Launcher-Agent-Class: Early\n")):
            with zipfile.ZipFile(self.scratch / name, "w") as jar:
                jar.writestr("META-INF/MANIFEST.MF", f"Manifest-Version: 1.0\nMain-Class: Early\n{attribute}")
                for file in classes.iterdir():
                    jar.write(file, file.name)
            self.assertEqual(self.explore("--proof", "first", name)["exploration"]["proved"], not attribute)


class Usage(ProvingTest):
    def test_a_search_without_end_gets_its_proof_unasked(self):
        for workers in (1, 2):
            result = self.explore("-cp", compile([CLAIMS]), "--method", "Claims#holdsForBits", workers=workers)
            self.assertEqual((result["verdict"], result["exploration"]["proved"]), ("ok", True))
            self.assertIn(", by proof", self.done.stdout)

    def test_a_proof_takes_nothing_from_coverage_or_tests(self):
        def paths_and_proof(*options):
            result = self.explore("--proof", "first", *options, "-cp", compile([CLAIMS]), "--method", "Claims#afterException")
            return result["exploration"]["paths"], result["exploration"]["proved"]

        self.assertEqual(paths_and_proof("--out", "plain"), (1, True))
        self.assertEqual(paths_and_proof("--out", "covered", "--lcov", "lines.info"), (2, True))
        self.assertEqual(paths_and_proof("--out", "tested", "--tests", "suite"), (2, True))

    def test_the_seeds_are_run_all_the_same(self):
        self.write("seeds/one", b"\0\0\0\0")
        self.write("seeds/other", b"\1\1\1\1")
        result = self.explore("--proof", "first", "--seeds", "seeds", "-cp", compile([CLAIMS]), "--method", "Claims#holdsForBits")
        self.assertEqual((result["verdict"], result["exploration"]["paths"]), ("ok", 2))

    def task(self, body, *options):
        self.write("assert.prp", "CHECK( init(Main.main()), LTL(G assert) )\n")
        return self.explore(*options, "--property", "assert.prp", compile({"Main.java": TASK % body}))

    def test_a_search_that_ends_at_a_bound_gets_it_unless_told_otherwise(self):
        body = "assert n < 0 || new int[n].length == n;"
        self.assertEqual(self.task(body)["input_space"], "Verifier's values")
        self.assertEqual(self.done.stdout.split()[-1], "TRUE")
        for options in (("--proof", "never"), ("--lcov", "lines.info")):
            self.assertEqual(self.task(body, *options)["verdict"], "incomplete")

    def test_an_assumption_counts_only_from_where_it_stands(self):
        for body, is_proved in (("Verifier.assume(n != 9); assert n != 9;", True),
                                ("assert n != 9; Verifier.assume(n != 9);", False),
                                ("for (int i = 0; i < n; i++) Verifier.assume(i < 500); assert n < 500;", False)):
            self.assertEqual(self.task(body, "--proof", "first", "--runs", 1)["exploration"]["proved"], is_proved, body)

    def test_under_a_property_only_a_caught_overflow_matters(self):
        for body, is_proved in (("assert down(n) == 7;", True),
                                ("try { down(n); } catch (Error e) { assert false; }", False),
                                ("try { n = new int[n & 0x7fffffff].length; } catch (Error e) { assert false; }", False)):
            self.assertEqual(self.task(body, "--proof", "first", "--runs", 1)["exploration"]["proved"], is_proved, body)

    def test_a_task_that_reads_from_another_host_is_unknown(self):
        """The guest's network is cupper's own, so nothing leaves the process."""
        self.task('assert new java.net.Socket("peer.invalid", 7).getInputStream().read() != 7;')
        self.assertEqual(self.done.stdout.split()[-1], "UNKNOWN")


class Generator:
    """Methods `int fN(byte a, byte b)` that end soon, with branches, aliases, exceptions, loops and recursion."""

    VALUES = ["x", "y", "p.v", "q.v", "t[y & 3]", "total"]

    def __init__(self, seed):
        self.random = random.Random(seed)

    def number(self, values, depth=2):
        pick = self.random.choice
        if depth == 0 or self.random.random() < 0.35:
            return pick(values) if self.random.random() < 0.7 else pick(["0", "1", "2", "7", "100", "(-1)", "0x7fffffff"])
        form = pick(["(%s + %s)", "(%s + %s)", "(%s - %s)", "(%s & %s)", "Math.max(%s, %s)", "((byte) %s + %s)",
                     "(int) ((long) %s + %s >> 1)", "(%s / 3 + %s)"])
        return form % (self.number(values, depth - 1), self.number(values, depth - 1))

    def test(self, values):
        one = f"{self.random.choice(values)} {self.random.choice(['<', '<=', '==', '!=', '>'])} {self.number(values, 1)}"
        return one if self.random.random() < 0.7 else f"{one} {self.random.choice(['&&', '||'])} {self.test(values)}"

    def statement(self, name, values, depth, in_loop):
        kind = self.random.choice(["set", "step", "step", "alias", "call", "risk", "leave"] +
                                  ["if", "if", "loop", "loop", "try"] * bool(depth))
        target, counter = self.random.choice(self.VALUES), f"i{depth}"
        if kind == "set":
            return f"{target} = {self.number(values)};"
        if kind == "step":
            return f"{target} += {self.random.choice([1, 2, -1, 3, 1 << 26])};"
        if kind == "alias":
            return f"if ({self.test(values)}) q = {self.random.choice(['p', 'new Box()', 'null'])};"
        if kind == "call":
            return f"{target} = {name}r(b & 15, {self.number(values, 1)});"
        if kind == "risk":
            return self.random.choice([f"x = 100 / {self.number(values, 1)};", f"t[{self.random.choice(values)}]++;"])
        if kind == "leave":
            return f"if ({self.test(values)}) {self.random.choice(['return x;'] + ['break;', 'continue;'] * in_loop)}"
        if kind == "loop":
            bound = self.random.choice(["a", "b", "3", "(a & 7)"]) if not in_loop else "(b & 3)"
            body = self.block(name, values + [counter], depth - 1, True)
            return f"for (int {counter} = 0; {counter} < {bound}; {counter}++) {body}"
        first, second = (self.block(name, values, depth - 1, in_loop) for _ in range(2))
        if kind == "if":
            return f"if ({self.test(values)}) {first} else {second}"
        return f"try {first} catch (RuntimeException e{depth}) {second}"

    def block(self, name, values, depth, in_loop):
        return "{ " + " ".join(self.statement(name, values, depth, in_loop) for _ in range(self.random.randint(1, 3))) + " }"

    def method(self, name):
        call = f"{name}r(n - {self.random.randint(1, 2)}, {self.number(['n', 'm'], 1)})"
        return f"""
    static int {name}r(int n, int m) {{ return n <= 0 ? {self.number(['n', 'm'], 1)} : {self.number(['n', 'm'], 0)} + {call}; }}
    static int {name}(byte a, byte b) {{
        int x = a, y = 0; int[] t = new int[4]; Box p = new Box(), q = new Box(); total = 0;
        try {self.block(name, self.VALUES + ['a', 'b'], 2, False)} catch (RuntimeException e) {{ y--; }}
        if (q == null) q = p;
        return {self.number(self.VALUES, 1)} + {self.random.choice(['x', 'y', 'p.v', 'total'])};
    }}"""

    def risky_method(self, name):
        """A method with 32 kinds of input, which may throw or never end."""
        values, pick = self.VALUES + ["a", "b"], self.random.choice
        risk = pick([f"assert {self.test(values)} || {self.test(values)};",
                     f"while (x {pick(['<', '!='])} a) {{ x = x + {pick([1, 1, 2])} & 15; }}",
                     f"while (y > 0 && y < 9) y -= {pick(['1', 'b', 'b + 1'])};"])
        return f"""
    static int {name}r(int n, int m) {{ return n <= 0 ? m : {name}r(n - 1, {self.number(['n', 'm'], 1)}); }}
    static int {name}(byte a, byte b) {{
        if (a < 0 || a > 7 || b < 0 || b > 3) return 0;
        int x = a, y = b; int[] t = new int[4]; Box p = new Box(), q = new Box(); total = 0;
        {self.block(name, values, 2, False)} {risk}
        return x;
    }}"""


GENERATED = """import java.util.*;
public class Generated {
    static class Box { int v; }
    interface Function { int of(byte a, byte b); }
    static int total;
    %s
    /** Prints the least, the greatest and the rarest result of each. */
    public static void main(String[] arguments) {
        for (Function function : new Function[] {%s}) {
            TreeMap<Integer, Integer> counts = new TreeMap<>();
            for (int i = 0; i < 65536; i++) counts.merge(function.of((byte) i, (byte) (i >> 8)), 1, Integer::sum);
            System.out.println(counts.firstKey() + " " + counts.lastKey() + " "
                + Collections.min(counts.entrySet(), Map.Entry.comparingByValue()).getKey());
        }
    }
}"""


class Generated(ProvingTest):
    """CUPPER_PROOF_SEED and CUPPER_PROOF_COUNT choose other programs, or more."""

    SEED = int(os.environ.get("CUPPER_PROOF_SEED", 1))
    NAMES = [f"f{i}" for i in range(int(os.environ.get("CUPPER_PROOF_COUNT", 12)))]

    def test_the_search_of_all_paths_finds_no_error_in_what_is_proved(self):
        generator = Generator(self.SEED)
        methods = {name: generator.risky_method(name) for name in self.NAMES}
        classes = compile({"Generated.java": GENERATED % ("".join(methods.values()), "")})
        outcomes = set()
        for name, method in methods.items():
            verdict = self.explore("--proof", "never", "--out", name, "-cp", classes, "--method", f"Generated#{name}")["verdict"]
            is_proved = self.is_proved(classes, f"Generated#{name}")
            self.assertTrue(verdict == "ok" or not is_proved, method)
            outcomes.add((verdict, is_proved))
        self.assertLessEqual({("ok", True), ("error", False)}, outcomes)

    def test_no_result_that_java_gives_is_proved_impossible(self):
        generator, names = Generator(self.SEED), self.NAMES
        methods = [generator.method(name) for name in names]
        source = GENERATED % ("".join(methods), ", ".join(f"Generated::{name}" for name in names))
        done = self.execute(JDK / "bin/java", "-XX:+UseSerialGC", "-cp", compile({"Generated.java": source}), "Generated",
                            status=0)
        checks = []
        for name, line in zip(names, done.stdout.splitlines(), strict=True):
            least, greatest, rarest = line.split()
            for kind, claim in (("Bounded", f"r >= {least} && r <= {greatest}"), ("Rare", f"r != {rarest}"),
                                ("Less", f"r < {greatest}")):
                checks.append(f"static void {name}{kind}(byte a, byte b) {{ int r = Generated.{name}(a, b); assert {claim}; }}")
        classes = compile({"Generated.java": source, "Checks.java": "class Checks {\n%s\n}" % "\n".join(checks)})
        proofs = 0
        for name, method in zip(names, methods):
            for kind in ("Rare", "Less"):
                self.assertFalse(self.is_proved(classes, f"Checks#{name}{kind}"), f"{kind}: {method}")
            proofs += self.is_proved(classes, f"Checks#{name}Bounded")
        self.assertGreater(proofs, len(names) / 2)
