"""`cupper infer` as a command: choosing methods, refining, annotating and limits; and its clauses on the real JVM."""
import json
import re
import sys

from support import JARS, ROOT, CupperTest

EXAMPLES = ROOT / "examples"
CASES = ROOT / "tests/cases/infer"
JUNIT4 = [JARS / "junit4.jar", JARS / "hamcrest.jar"]


class Infer(CupperTest):
    def infer(self, source, *options, jars=(), arguments=(), status=0):
        class_path = ":".join(map(str, [self.compile([source], class_path=jars), *jars]))
        return self.cupper("infer", "-cp", class_path, "--json", "result.json", *options, source.stem, *arguments,
                           status=status)

    def methods(self):
        return json.loads((self.scratch / "result.json").read_text())["methods"]

    def names(self):
        return [method["name"] for method in self.methods()]

    def test_no_clause_is_false_on_fresh_inputs(self):
        self.execute(sys.executable, ROOT / "tests/contracts/run", "--rounds", 100, CASES, status=0, timeout=2000)

    def test_the_examples_read_as_a_person_would_write_them(self):
        numbers = self.infer(EXAMPLES / "contracts/Numbers.java").stdout
        self.assertIn("    requires x * y >= 0\n"
                      "    ensures x < y ==> \\result == x * y * x * y - x * x * x * x\n"
                      "    ensures x >= y ==> \\result == x * y * x * y - y * y * y * y\n\n", numbers)
        self.assertIn("allInts(int i)\n    pure\n    requires true\n    ensures \\result == i + 1\n", numbers)
        self.assertIn("\\result == (\\max int k; 0 <= k && k < values.length; values[k])", numbers)
        stack = self.infer(EXAMPLES / "contracts/Stack.java").stdout
        self.assertIn("  invariant 0 <= size && size <= items.length\n", stack)
        self.assertIn("top()\n    pure\n    ensures isEmpty() ==> \\result == null\n"
                      "    ensures !isEmpty() ==> \\result == items[size - 1]\n", stack)

    def test_an_invariant_that_overflow_breaks_says_so(self):
        report = self.infer(CASES / "BankAccountWithOverdraft.java").stdout
        self.assertIn("  invariant balance + overdraft >= 0  // until a sum overflows\n", report)
        account = json.loads((self.scratch / "result.json").read_text())["classes"][0]
        self.assertEqual(account["invariants"], ["this.overdraft >= 0"])

    def test_refining_adds_the_untested_case_with_an_input(self):
        report = self.infer(EXAMPLES / "contracts/Numbers.java", "--refine", "--include", "Numbers#largest").stdout
        self.assertIn("throws NullPointerException when values == null  // proved; untested", report)
        (method,) = self.methods()
        self.assertEqual(method["uncovered"], "false")
        self.assertCountEqual([case.get("example") for case in method["cases"]],
                              [None, "values == null", "values != null && values.length == 0"])

    def test_what_is_only_observed_is_marked(self):
        report = self.infer(CASES / "CollectionLoops.java", "--include", "CollectionLoops#fill").stdout
        self.assertIn("// observed; if these return: List.add(...)\n", report)
        self.assertFalse(self.methods()[0]["cases"][0]["proved"])

    def test_include_and_exclude(self):
        source = EXAMPLES / "contracts/Stack.java"
        self.infer(source, "--include", "Stack#*t*", "--exclude", "*#top")
        self.assertEqual(self.names(), ["<init>", "isEmpty", "count"])
        self.assertIn("no method that --include", self.infer(source, "--include", "Heap", status=2).stderr)

    def test_parameters_without_debug_information_are_numbered(self):
        classes = self.compile([EXAMPLES / "contracts/Numbers.java"], options=["-g:none"])
        self.assertIn("ensures \\result == arg0 + 1\n", self.cupper("infer", "-cp", classes, "Numbers", status=0).stdout)

    def test_a_library_under_junit(self):
        report = self.infer(EXAMPLES / "commons/CommonsTest.java", "--include", "Range", "--include", "MutableInt",
                            "--include", "Fraction#invert", jars=[*JUNIT4, JARS / "commons-lang3.jar"]).stdout
        self.assertIn("throws ArithmeticException when numerator == 0\n", report)
        self.assertIn("ensures \\result == \\old(value) && value == \\old(value) + 1\n", report)
        self.assertNotIn("the tests ended with", report)
        self.assertLessEqual(max(map(len, report.splitlines())), 120)

    def test_many_calls_are_counted_and_not_kept(self):
        self.infer(ROOT / "tests/programs/MillionCalls.java", "--memory-limit", "64M", arguments=["100000"])
        self.assertEqual({m["name"]: (m["calls"], len(m["cases"])) for m in self.methods()},
                         {"steps": (100000, 2), "pair": (100000, 2), "add": (100000, 2), "<init>": (1, 1)})

    def test_tests_that_never_end_give_what_they_called(self):
        source = self.write("Endless.java", "public class Endless { static int next(int i) { return i + 1; }\n"
                            "public static void main(String[] a) { for (int i = 0;;) i = next(i); } }")
        self.assertIn("incomplete: the tests did not finish", self.infer(source, "--time-limit", "2", status=3).stdout)
        self.assertEqual(self.methods()[0]["cases"][0]["result"], "i + 1")

    def test_a_failing_test_is_reported(self):
        source = self.write("Failing.java", "public class Failing { static int one() { return 1; }\n"
                            "public static void main(String[] a) { assert one() == 2; } }")
        self.assertIn("the tests ended with exit code 1", self.infer(source).stdout)

    def test_annotated_copies_compile_and_differ_only_in_comments(self):
        for original in (EXAMPLES / "contracts/Stack.java", CASES / "StringMethods.java"):
            text = original.read_text().replace("\n", "\r\n")
            source = self.write(f"src/{original.name}", text)
            self.infer(source, "--annotate", "out", "--sourcepath", "src")
            copy = (self.scratch / "out" / source.name).read_bytes().decode()
            self.assertEqual(re.sub(r"(?s)/\*@.*?@\*/", "", copy).split(), text.split())
            self.assertNotRegex(copy, r"[^\r]\n")
            self.compile({source.name: copy})
        copy = (self.scratch / "out/Stack.java").read_text()
        self.assertIn("/*@ private invariant items != null; @*/", copy)
        self.assertRegex(copy, r"ensures \\result == \(size == 0\);\s+@ pure\s+@\*/\s+boolean isEmpty")

    def test_annotating_never_overwrites_a_source(self):
        text = (EXAMPLES / "contracts/Stack.java").read_text()
        source = self.write("src/Stack.java", text)
        self.assertIn("would overwrite", self.infer(source, "--annotate", "src", "--sourcepath", "src", status=2).stderr)
        self.assertEqual(source.read_text(), text)
