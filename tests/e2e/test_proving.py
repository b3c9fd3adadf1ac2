"""Proofs in `cupper explore`: what is proved, and above all what must not be."""
import json
import os
import random
import re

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
    def explore(self, *arguments):
        self.done = self.cupper("explore", "-j", 1, "--memory-limit", "2G", "--json", "result.json", *arguments)
        self.assertIn(self.done.returncode, (0, 1, 3), self.done.stderr)
        self.assertEqual(self.done.stderr, "")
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


class Usage(ProvingTest):
    def test_a_search_without_end_gets_its_proof_unasked(self):
        result = self.explore("-cp", compile([CLAIMS]), "--method", "Claims#holdsForAnyCount")
        self.assertEqual((result["verdict"], result["exploration"]["proved"]), ("ok", True))
        self.assertIn(", by proof", self.done.stdout)

    def task(self, body, *options):
        self.write("assert.prp", "CHECK( init(Main.main()), LTL(G assert) )\n")
        return self.explore(*options, "--property", "assert.prp", compile({"Main.java": TASK % body}))

    def test_a_search_that_ends_at_a_bound_gets_it_unless_told_otherwise(self):
        body = "assert n < 0 || new int[n].length == n;"
        self.assertEqual(self.task(body)["input_space"], "Verifier's values")
        self.assertEqual(self.done.stdout.split()[-1], "TRUE")
        for options in (("--proof", "never"), ("--lcov", "lines.info")):
            self.assertEqual(self.task(body, *options)["verdict"], "incomplete")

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
        return {self.number(self.VALUES, 1)} + {self.random.choice(['x', 'y', 'p.v', 'total'])};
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
    def test_no_result_that_java_gives_is_proved_impossible(self):
        """CUPPER_PROOF_SEED and CUPPER_PROOF_COUNT choose other programs, or more."""
        generator = Generator(int(os.environ.get("CUPPER_PROOF_SEED", 1)))
        names = [f"f{i}" for i in range(int(os.environ.get("CUPPER_PROOF_COUNT", 20)))]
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
        print(f"{proofs} of {len(names)} true claims were proved")
        self.assertGreater(proofs, len(names) / 2)
