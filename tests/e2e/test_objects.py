"""`cupper explore --method` on objects, and the suites that `--tests` writes. A real JVM runs all generated tests."""
import json
import re
import unittest

from support import JARS, JDK, JDKS, QUICK_JVM, ROOT, CupperTest, compile

JUNIT = [str(jar) for pattern in ("junit-jupiter-[ae]*", "junit-platform-*", "opentest4j*", "apiguardian*", "picocli*",
                                  "open-test-reporting*") for jar in sorted(JARS.glob(pattern + ".jar"))]
PROGRAMS = ROOT / "tests/e2e/objects"


class ObjectsTest(CupperTest):
    @classmethod
    def setUpClass(cls):
        cls.classes = compile(sorted(PROGRAMS.glob("shop/*.java")))

    def explore(self, *arguments, status):
        self.done = self.cupper("explore", "-j", 1, "--memory-limit", "2G", "--json", "result.json", "-cp", self.classes,
                                *arguments, status=status)
        return json.loads((self.scratch / "result.json").read_text()) if status != 2 else self.done.stderr

    def compile_tests(self, *files):
        self.class_path = ":".join([str(self.classes), *JUNIT, "compiled"])
        self.execute(JDK / "bin/javac", *(f"-J{flag}" for flag in QUICK_JVM), "-encoding", "ascii", "-cp",
                     self.class_path, "-d", "compiled", *files, status=0)

    def run_tests(self, *flags, status):
        """The counts of tests that passed and failed, and the output."""
        output = self.execute(JDK / "bin/java", *QUICK_JVM, "-ea", *flags, "-cp", self.class_path,
                              "org.junit.platform.console.ConsoleLauncher", "--scan-class-path", "compiled",
                              status=status).stdout
        return *(int(re.search(rf"(\d+) tests {word}", output)[1]) for word in ("successful", "failed")), output


class Arguments(ObjectsTest):
    def method(self, name, *options, status, size=1):
        return self.explore("--size", size, *options, "--method", f"shop.Shop#{name}", status=status)

    def test_each_kind_is_built_shown_and_rebuilt(self):
        shown = {
            "lines": ["new ArrayList<>(List.of(new Shop.Line(Shop.Kind.GIFT, -7)))", "this = new Shop(19)"],
            "itself": ["new Shop(3)", "this = parameter1"],
            "sealed": ["new Shop.Sum(new Shop.Fixed(1), new Shop.Fixed(2))"],
            "chain": ["new Shop.Link(1, new Shop.Link(2, null))"],
            "secret": ["new Shop.Secret[] {new Shop.Secret('\\\\')}"],
            "subtype": ["new Shop.Minus(7)"],
            "bean": ['new Shop.Customer() {{ age = 42; setName("\\""); }}'],
            "generic": ["Shop.Box.of(Optional.of(-5L))"],
            "tables": ["new LinkedHashMap<>(Map.ofEntries(Map.entry(Shop.Kind.DRINK, 'x')))",
                       "new LinkedHashSet<>(List.of(true))"],
            "streams": ["Stream.of((short) -2)", "Arrays.stream(new int[] {77})"],
            "readers": ["new ByteArrayInputStream(new byte[] {-56})", 'new BufferedReader(new StringReader("r"))'],
            "numbers": [],
            "broken": [],
        }
        for name, values in shown.items():
            error, = self.method(name, status=1)["errors"]
            self.assertEqual((error["message"], error["values"][:len(values)]), (name, values))
        self.assertIn("new Shop.Broken()", error["values"][1])
        self.assertIn("Shop.Kind.GIFT, -7", self.cupper("replay", "cupper-out/error-1.replay", status=1).stdout)
        self.write("seeds/only", b"\xff" * 30000)
        self.method("large", "--seeds", "seeds", size=30000, status=1)
        self.compile_tests("cupper-out/CrashesTest.java")
        failures = re.findall(r"^    => java.lang.IllegalStateException: (\w+)", self.run_tests(status=1)[2], re.M)
        self.assertEqual(sorted(failures), sorted([*shown, "large"]))

    def test_rejected_arguments_are_no_crash_and_ok_names_what_was_built(self):
        self.assertEqual(self.method("safe", status=0)["input_space"],
                         "parameters that are not null and at most 1 long; objects nested at most 3 deep; "
                         "no object is shared; Shop.Discount as new Shop.Half() or new Shop.Minus(int); "
                         "Shop as new Shop(int)")
        self.assertIn("objects nested at most 5 deep; no object is shared; "
                      "Shop.Link as new Shop.Link(int, Shop.Link) or null inside Shop.Link",
                      self.method("length", size=10, status=0)["input_space"])

    def test_a_method_that_was_never_called_is_not_proved(self):
        self.assertIn("#never was never called", self.method("never", status=3)["reason"])

    def test_a_proof_needs_no_call(self):
        self.classes = compile({"Sum.java": "class Sum { static int next(int a) { return a + 1; } }"})
        self.assertTrue(self.explore("--proof", "first", "--method", "Sum#next", status=0)["exploration"]["proved"])

    def test_a_type_that_cannot_be_built_is_named(self):
        self.assertIn("parameter 2 cannot be built: Shop.Job is made from others, and Runnable is not among",
                      self.method("jobs", status=2))

    def test_a_seed_fills_objects(self):
        self.write("seeds/only", b"\0\0\1\2ab")
        error, = self.method("seeded", "--seeds", "seeds", "--runs", 1, size=4, status=1)["errors"]
        self.assertEqual(error["message"], "Line[kind=FOOD, cents=258][97, 98]")


class Suites(ObjectsTest):
    def suite(self, name, *options, status):
        self.explore("--size", 1, "--keep-going", "--tests", "tests", "--out", name, *options, "--method",
                     f"shop.Results#{name}", status=status)

    def test_the_suites_pass_and_each_test_can_fail(self):
        self.suite("values", "--allow", "shop.Results$Refusal", status=1)
        self.assertIn("wrote 11 tests to tests/shop/ResultsValuesExploredTest.java", self.done.stderr)
        self.explore("--size", 1, "--stdin", "--tests", "tests", "shop.Results", "@@", status=0)
        self.assertIn("wrote 3 tests", self.done.stderr)
        self.suite("fill", status=0)
        self.compile_tests(*(self.scratch / "tests/shop").iterdir())
        self.assertEqual(self.run_tests(status=0)[:2], (16, 0))
        # The fault leaves an empty array as it is.
        self.assertEqual(self.run_tests("-Dfault=1", status=1)[:2], (1, 15))

    @unittest.skipUnless(25 in JDKS, "needs JDK 25")
    def test_main_may_be_inherited_and_need_an_instance(self):
        self.classes = compile({"Heir.java": """public class Heir extends Base {}
            class Base { void main() throws Exception { System.out.print(System.in.read()); } }"""})
        self.cupper("explore", "-j", 1, "--stdin", "--size", 0, "--tests", "tests", "-cp", self.classes, "Heir",
                    env={"JAVA_HOME": str(JDKS[25])}, status=0)
        self.compile_tests("tests/HeirExploredTest.java")
        self.assertEqual(self.run_tests(status=0)[:2], (1, 0))

    def test_nothing_unsteady_is_asserted(self):
        for which in range(15):
            self.write(f"seeds/{which}", which.to_bytes(4, "big"))
        self.suite("unsteady", "--seeds", "seeds", "--runs", 1, status=3)
        source = (self.scratch / "tests/shop/ResultsUnsteadyExploredTest.java").read_text()
        self.assertEqual(re.findall(r"parameter1 = (.*);", source), ["14"])
        for cause in ("identity hashes", "the time", "randomness", "a schedule"):
            self.assertIn(cause, self.done.stderr)

    def test_no_test_asserts_nothing(self):
        self.suite("nothing", status=0)
        self.assertIn("no tests were written", self.done.stderr)
        self.assertEqual(list((self.scratch / "tests").rglob("*.java")), [])

    def test_a_file_of_the_user_is_kept(self):
        own = self.write("tests/shop/ResultsFillExploredTest.java", "class Mine {}")
        self.suite("fill", status=2)
        self.assertEqual(own.read_text(), "class Mine {}")
