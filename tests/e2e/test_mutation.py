"""`cupper explore` where only mutation gets on, and where its warm start could mislead."""
import json
import random
import subprocess

from support import JDK, QUICK_JVM, ROOT, CupperTest, compile

FAILURE = "java.lang.IllegalStateException"


class Mutation(CupperTest):
    @classmethod
    def setUpClass(cls):
        cls.classes = compile(sorted((ROOT / "tests/e2e/mutation").glob("*.java")))

    def explore(self, *arguments, status, workers=1):
        self.cupper("explore", "-j", workers, "--json", "result.json", "-cp", self.classes, *arguments, status=status)
        return json.loads((self.scratch / "result.json").read_text())

    def find(self, *arguments, workers=1):
        result = self.explore("--size", 12, *arguments, status=1, workers=workers)
        self.assertGreater(result["exploration"]["mutations"], 0)
        error, = result["errors"]
        return error

    def assert_fails_on_java(self, error):
        given = (self.scratch / error["stdin"]).read_bytes() if error.get("stdin") else b""
        done = subprocess.run([JDK / "bin/java", *QUICK_JVM, "-cp", self.classes, "Hidden", *error["args"]], input=given,
                              cwd=self.scratch, capture_output=True)
        self.assertIn(FAILURE, done.stderr.decode())

    def test_coverage_and_operands_lead_to_the_crash(self):
        for way in ("bytes", "long", "key", "exit", "two-ways"):
            with self.subTest(way):
                self.assert_fails_on_java(self.find("--out", way, "Hidden", way, "file", "@@"))

    def test_each_source_is_read_from_its_start_again(self):
        self.assert_fails_on_java(self.find("--stdin", "--out", "stdin", "Hidden", "bytes", "stdin"))
        self.assert_fails_on_java(self.find("--stdin", "--out", "scanner", "Hidden", "bytes", "scanner"))
        self.assert_fails_on_java(self.find("--out", "argument", "Hidden", "bytes", "argument", "@s"))

    def test_workers_hand_over_what_they_find(self):
        result = self.explore("--size", 12, "--keep-going", "--runs", 20000, "Hidden", "bytes", "file", "@@", status=1)
        self.assertLessEqual(result["exploration"]["runs"], 20000)
        self.assert_fails_on_java(self.find("--out", "two", "Hidden", "key", "file", "@@", workers=2))

    def test_a_hang_and_a_race_behind_mutation_are_found(self):
        self.assertEqual(self.find("--out", "hang", "Hidden", "hang", "file", "@@")["kind"], "hang")
        self.assertEqual(self.find("--out", "race", "Hidden", "thread", "file", "@@")["exception"], FAILURE)

    def test_line_coverage_has_what_mutation_reached(self):
        self.find("--lcov", "lines.info", "Hidden", "bytes", "file", "@@")
        source = (ROOT / "tests/e2e/mutation/Hidden.java").read_text().splitlines()
        line = next(number for number, text in enumerate(source, 1) if "bytes[3] == 'p'" in text)
        branches = [row for row in (self.scratch / "lines.info").read_text().splitlines() if row.startswith(f"BRDA:{line},")]
        self.assertEqual([row[-1] for row in branches], ["1"] * 10)

    def test_what_only_a_second_call_does_is_no_error(self):
        result = self.explore("--size", 12, "--runs", 3000, "Hidden", "second-call", "file", "@@", status=3)
        self.assertGreater(result["exploration"]["mutations"], 0)

    def test_nor_does_it_spoil_a_proof(self):
        result = self.explore("--size", 12, "--min-size", 12, "--stdin", "SecondCall", status=0)["exploration"]
        self.assertEqual(result["paths"], 2**12)
        self.assertGreater(result["mutations"], 0)

    def test_an_array_that_a_real_heap_holds_is_no_error(self):
        (self.scratch / "seeds").mkdir()
        (self.scratch / "seeds/deep").write_bytes(b"deep")
        self.explore("-Xmx5g", "--seeds", "seeds", "--runs", 3000, "Hidden", "array", "file", "@@", status=3)
        error, = self.explore("-Xmx1g", "--seeds", "seeds", "Hidden", "array", "file", "@@", status=1)["errors"]
        self.assertEqual(error["exception"], "java.lang.OutOfMemoryError")

    def test_terms_follow_their_objects_after_a_trial_has_collected_garbage(self):
        error, = self.explore("--size", 2, "--min-size", 2, "--stdin", "Churn", status=1)["errors"]
        self.assertEqual(error["exception"], FAILURE)

    def test_what_the_warm_start_hides_from_the_tree_is_found_from_the_cold_one(self):
        error, = self.explore("--size", 3, "--min-size", 3, "FirstTime", "@@", 85, status=1)["errors"]
        self.assertEqual(error["exception"], FAILURE)

    def test_every_seed_is_run_from_the_cold_start(self):
        chance = random.Random(1)
        for number in range(40):
            self.write(f"seeds/{number}", chance.randbytes(24))
        self.write("seeds/last", b"the one seed that fails!")
        error, = self.explore("--seeds", "seeds", "LastSeed", "@@", status=1)["errors"]
        self.assertEqual(error["exception"], FAILURE)

    def test_no_crash_is_lost_while_workers_share_their_inputs(self):
        cases = "".join(f"case {number}: throw new Error();\n" for number in range(48))
        self.classes = compile({"Many.java": """public class Many {
            public static void main(String[] arguments) throws Exception {
                int first = System.in.read(), sum = 0;
                for (int i = 0; i < 500000; i++) sum += i;
                switch (first) { %s }
            }
        }""" % cases})
        result = self.explore("--stdin", "--size", 1, "--keep-going", "Many", status=1, workers=2)
        self.assertEqual(len(result["errors"]), 48)
