"""`cupper explore` on Jazzer's fuzz targets and on parameterized tests."""
import json
import re
import zipfile

from support import BUILD, JARS, JDK, QUICK_JVM, ROOT, CupperTest, compile

JUNIT = [str(jar) for pattern in ("junit-jupiter-[aep]*", "junit-platform-*", "opentest4j*", "apiguardian*", "picocli*",
                                  "open-test-reporting*", "univocity*") for jar in sorted(JARS.glob(pattern + ".jar"))]
FUZZ_JAR = str(BUILD / "cupper-fuzz.jar")
PROGRAMS = ROOT / "tests/e2e/targets"
HIGH, STATE = "com.code_intelligence.jazzer.api.FuzzerSecurityIssueHigh", "java.lang.IllegalStateException"


class TargetTest(CupperTest):
    @classmethod
    def setUpClass(cls):
        sources = [*sorted(PROGRAMS.glob("*.java")), ROOT / "tests/e2e/mutation/Hidden.java"]
        cls.classes = str(compile(sources, class_path=[FUZZ_JAR, *JUNIT]))

    def explore(self, *arguments, status, libraries=JUNIT):
        self.done = self.cupper("explore", "-j", 1, "--json", "result.json", "-cp",
                                ":".join([self.classes, *libraries]), *arguments, status=status)
        return json.loads((self.scratch / "result.json").read_text()) if status != 2 else self.done.stderr

    def error(self, *arguments, **settings):
        [error] = self.explore(*arguments, status=1, **settings)["errors"]
        return error

    def run_junit(self, source, name, status):
        class_path = ":".join([self.classes, *JUNIT, ".", FUZZ_JAR])
        self.execute(JDK / "bin/javac", *(f"-J{flag}" for flag in QUICK_JVM), "-cp", class_path, "-d", ".", source,
                     status=0)
        return self.execute(JDK / "bin/java", *QUICK_JVM, "-ea", "-cp", class_path,
                            "org.junit.platform.console.ConsoleLauncher", "-c", name, status=status).stdout


class Fuzzers(TargetTest):
    def test_a_crash_is_the_raw_bytes_and_replays(self):
        error = self.error("--size", 4, "--min-size", 4, "Fuzzers$Provided", "hi", libraries=[])
        self.assertEqual((error["exception"], error["args"]), (HIGH, ["hi", "cupper-out/crashes/1.bin"]))
        data = (self.scratch / error["args"][1]).read_bytes()
        number = data[3] << 8 | data[2]
        self.assertEqual((bytes(byte & 0x7f for byte in data[:2]), number if number <= 1000 else 5 + number % 996),
                         (b"hi", 777))
        self.assertIn(data, [entry.read_bytes() for entry in (self.scratch / "cupper-out/corpus").iterdir()])
        self.assertIn(HIGH, self.cupper("replay", error["replay"], status=1).stdout)

    def test_a_source_compiles_without_jazzer_but_only_for_explore(self):
        self.write("One.java", "public class One { public static void fuzzerTestOneInput("
                               "com.code_intelligence.jazzer.api.FuzzedDataProvider d) {"
                               "int n = 1 / (d.consumeByte() - 7); } }")
        self.cupper("explore", "-j", 1, "--size", 1, "One.java", status=1)
        self.assertIn("ArithmeticException", self.cupper("replay", "cupper-out/error-1.replay", status=1).stdout)
        self.assertIn("does not compile", self.cupper("check", "One.java", status=2).stderr)

    def test_classes_of_jazzer_on_the_class_path_give_way(self):
        native = compile({"FuzzedDataProviderImpl.java": """package com.code_intelligence.jazzer.driver;
            public class FuzzedDataProviderImpl {
                public static native FuzzedDataProviderImpl withJavaData(byte[] b); }"""})
        self.assertEqual(self.error("--size", 4, "Fuzzers$Provided", "hi", libraries=[str(native)])["exception"], HIGH)

    def test_ok_names_the_target_and_the_lengths(self):
        result = self.explore("--size", 2, "Fuzzers$Bytes", status=0)
        self.assertEqual(result["input_space"], "Fuzzers$Bytes#fuzzerTestOneInput on at most 2 bytes")

    def test_the_size_is_that_of_libfuzzer_or_of_the_longest_seed(self):
        self.assertIn("at most 4096 bytes", self.explore("--runs", 1, "Fuzzers$Bytes", status=3)["input_space"])
        self.write("seeds/long", bytes(5000))
        result = self.explore("--runs", 1, "--seeds", "seeds", "Fuzzers$Bytes", status=3)
        self.assertIn("at most 5000 bytes", result["input_space"])

    def test_a_damaged_target_in_a_replay_file_is_refused(self):
        file = self.scratch / self.error("Fuzzers$Empty")["replay"]
        replay = json.loads(file.read_text())
        replay["target"]["calls"].pop()
        file.write_text(json.dumps(replay))
        self.assertIn("damaged", self.cupper("replay", file, status=2).stderr)

    def test_the_empty_input_comes_first(self):
        error = self.error("--runs", 1, "Fuzzers$Empty")
        self.assertEqual(error["exception"], "java.lang.ArrayIndexOutOfBoundsException")

    def test_a_class_with_main_is_a_program_once_it_is_given_an_input(self):
        self.assertEqual(self.error("Fuzzers$Bytes", "@@")["exception"], "java.lang.UnsupportedOperationException")

    def test_a_reported_finding_counts_though_it_is_caught(self):
        self.assertEqual(self.error("--size", 2, "Fuzzers$Swallows")["message"], "caught")

    def test_a_thread_may_outlive_the_input_but_not_fail(self):
        self.explore("--size", 1, "Fuzzers$Pooled", status=0)
        error = self.error("--size", 1, "Fuzzers$Detached")
        self.assertEqual(error["exception"], "java.lang.ArrayIndexOutOfBoundsException")
        self.cupper("replay", error["replay"], status=1)

    def test_the_provider_reads_bytes_as_jazzer_does(self):
        # The values are those of Jazzer's native provider.
        for number, (data, calls, values) in enumerate([
            ("0102030405060708090a0b0c0d0e0fd8019cfffe8081", "int range byte byte char long boolean",
             "[-2122252545][201][-40][15][3597][47413004218][false]5"),
            ("01020304fefdfcfbfaf9f8f7f6f5f4f3f2f1f0efeeed04e0c1a2b3c4d5", "shorts float float double pick",
             "[[513, 1027]][-1.0150547E38][NaN][0.8980699730872741][[3, 4]]3"),
            ("615c5c625c78e1dcdc62dc0063c3a9e282ac64", "string ascii string rest",
             "[[97, 92, 98]][[97, 92, 98]][[99, 233, 8364, 100]][[]]0"),
            ("80c1c080e00102eda0bd00b880f09f98eda0bded", "rest",
             "[[129, 0, 2114, 55357, 56832, 4056]]0"),
            ("616263eda0bdedb88078", "string rest",
             "[[97, 98, 99]][[]]0"),
            ("41", "string int",
             "[[]][0]0"),
        ]):
            self.write(f"seeds{number}/seed", bytes.fromhex(data))
            error = self.error("--seeds", f"seeds{number}", "--out", number, "Fuzzers$Echo", *calls.split())
            self.assertEqual(error["message"], values)

    def test_mistakes_are_named(self):
        self.assertIn("--seeds", self.explore("Fuzzers$Empty", "corpus", status=2))
        self.assertIn("do not apply", self.explore("Fuzzers$Empty", "@@", status=2))
        self.assertIn("no public static fuzzerTestOneInput", self.explore("Fuzzers", status=2))
        self.assertIn("--method", self.explore("shop.Drivers#plain", status=2))
        self.assertIn("provided(", self.explore("shop.Drivers", status=2))
        self.assertIn("Absent is not on the class path", self.explore("Absent#test", status=2))
        self.assertIn("JUnit 5", self.explore("shop.Skipped", status=2, libraries=[]))

    def test_dictionaries(self):
        self.write("good.dict", '\ufeff# words\r\n\r\n  "a"  \r\nkey@1="\\x00\\\\\\""\r\n""')
        self.explore("--size", 1, "--dict", "good.dict", "Fuzzers$Bytes", status=0)
        for line in ("word", '"', '"a" # b', '"\\n"', '"\\x4"', '"\\"'):
            self.write("bad.dict", f'"a"\n{line}\n')
            self.assertIn("bad.dict, line 2", self.explore("--dict", "bad.dict", "Fuzzers$Bytes", status=2))
        self.assertIn("words.dict is not on", self.explore("shop.Drivers#worded", status=2))
        self.write("resources/shop/words.dict", "word")
        self.assertIn("line 1", self.explore("shop.Drivers#worded", status=2, libraries=[*JUNIT, "resources"]))


class Tests(TargetTest):
    def test_lifecycle_methods_run_in_the_order_of_junit(self):
        error = self.error("shop.Drivers$Inner")
        self.assertEqual((error["message"], error["values"]), ("all base own nested marked after ", ["4321"]))
        self.assertIn("marked", self.cupper("replay", error["replay"], status=1).stdout)

    def test_the_inputs_of_a_fuzz_test_are_seeds(self):
        inputs = {"a": "for the class", "seeded/deep/b": "for the method", "other/c": "for another"}
        self.write(".cifuzz-corpus/shop.Drivers/seeded/d", "generated")
        with zipfile.ZipFile(self.scratch / "resources.jar", "w") as jar:
            jar.writestr("shop/DriversInputs/", "")
            for name, text in inputs.items():
                self.write(f"resources/shop/DriversInputs/{name}", text)
                jar.writestr(f"shop/DriversInputs/{name}", text)
        for resources in ("resources", "resources.jar"):
            result = self.explore("--keep-going", "--runs", 4, "--out", f"{resources}-out", "shop.Drivers#seeded",
                                  status=1, libraries=[*JUNIT, resources])
            self.assertEqual(sorted(error["exception"].split(".")[-1] for error in result["errors"]),
                             ["ArithmeticException", "ArrayStoreException", "ClassCastException"])

    def test_declared_arguments_are_the_first_inputs(self):
        for target, message in (("Drivers#csv", "a, b and more than eight16LARGE2.5xtrue"),
                                ("Drivers#made", "-8 [Item[count=3, size=LARGE]]{\u20ac=1.5}"),
                                ("OneInstance", "prepared"), ("Drivers#constants", "MEDIUM")):
            self.assertEqual(self.error("--runs", 1, "--out", target, f"shop.{target}")["message"], message)
        self.assertIn("1 of the 2 cases", self.done.stderr)

    def test_a_failed_assumption_ends_the_path(self):
        self.assertIn("shop.Drivers#assumes on ", self.explore("shop.Drivers#assumes", status=0)["input_space"])

    def test_arguments_keep_to_their_annotations(self):
        self.assertIn("annotations", self.explore("--size", 3, "shop.Drivers#constrained", status=0)["input_space"])
        result = self.explore("--size", 0, "--out", "none", "shop.Drivers#constrained", status=3)
        self.assertIn("never called", result["reason"])

    def test_a_target_that_no_input_got_through_is_not_proved(self):
        self.assertIn("never called", self.explore("--size", 1, "Fuzzers$Unready", status=3)["reason"])
        result = self.explore("--size", 1, "--tests", "suite", "shop.Drivers#skips", status=3)
        self.assertIn("skips every input", result["reason"])
        self.assertIn("no tests were written", self.done.stderr)

    def test_no_object_is_passed_twice(self):
        self.assertIn("no object is shared", self.explore("--size", 1, "Guarded#twice", status=0)["input_space"])

    def test_other_parameters_may_be_longer_than_those_of_a_method(self):
        self.assertIn("at most 64 long", self.explore("shop.Drivers#assumes", status=0)["input_space"])

    def test_what_cannot_be_done_is_incomplete(self):
        for target, reason in (("shop.Extended", "@TempDir on the field folder"), ("shop.Drivers#informed", "TestInfo"),
                               ("shop.Skipped", "needsDatabase skips"), ("Fuzzers$Automatic", "Autofuzz")):
            self.assertIn(reason, self.explore("--size", 1, target, status=3)["reason"])

    def test_the_junit_class_reproduces_the_crashes(self):
        for target in ("Fuzzers$Provided hi", "Fuzzers$Bytes", "Fuzzers$Leaks", "shop.Drivers#provided",
                       "shop.Drivers$Inner"):
            self.explore("--size", 4, *target.split(), status=1)
            for entry in (self.scratch / "cupper-out/corpus").iterdir():
                entry.unlink()
        output = self.run_junit("cupper-out/CrashesTest.java", "CrashesTest", status=1)
        self.assertEqual(sorted(re.findall(r"^    => ([\w.]+)", output, re.M)),
                         [HIGH, "java.lang.IllegalMonitorStateException", STATE, STATE,
                          "org.opentest4j.AssertionFailedError"])

    def test_a_suite_calls_the_target(self):
        self.explore("--size", 2, "--keep-going", "--tests", "suite", "shop.Drivers#provided", status=1)
        name = "DriversProvidedExploredTest"
        output = self.run_junit(f"suite/shop/{name}.java", f"shop.{name}", status=0)
        self.assertRegex(output, r" [1-9]\d* tests successful")

    def test_no_generated_test_changes_a_file_whose_name_was_computed(self):
        self.explore("--size", 1, "--keep-going", "--allow", "path-traversal", "--tests", "suite", "Guarded#creates",
                     status=1)
        self.assertIn("effects outside the program", self.done.stderr)
        self.assertIn(" 1 tests successful",
                      self.run_junit("suite/GuardedCreatesExploredTest.java", "GuardedCreatesExploredTest", status=0))
        self.explore("--size", 1, "Guarded#spools", status=1)
        self.assertRegex(self.run_junit("cupper-out/CrashesTest.java", "CrashesTest", status=1),
                         r"(?s) 1 tests skipped.* 1 tests failed")
        self.assertFalse((self.scratch / "made1").exists())


class Mutated(TargetTest):
    def find(self, *arguments):
        result = self.explore("--size", 8, "--runs", 400000, *arguments, status=1)
        self.assertGreater(result["exploration"]["mutations"], 0)
        [error] = result["errors"]
        self.cupper("replay", error["replay"], status=1)
        return error

    def test_a_target_is_set_up_once(self):
        self.assertEqual(self.find("Guarded$SetsUpOnce")["exception"], STATE)

    def test_a_word_of_the_dictionary_is_tried(self):
        self.write("words.dict", r'"\x01\x16\xfd\x2c\xfb\x42\xf9\x58"')
        self.assertEqual(self.find("--dict", "words.dict", "Guarded#worded")["exception"], STATE)

    def test_each_run_makes_its_choices_anew(self):
        for arguments in (["Guarded#chosen"], ["--out", "method", "--method", "Guarded#chosen"]):
            self.assertEqual(self.find(*arguments)["values"][:2], ["Guarded.Lock.BOLTED", "Guarded.Lock.SHUT"])

    def test_a_sink_that_only_mutation_reaches(self):
        self.assertRegex(self.find("Guarded#lists")["text"], r"^store/\.\.")
