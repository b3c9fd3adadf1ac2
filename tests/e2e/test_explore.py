"""`cupper explore` and `cupper deps`: results, stages, limits, workers and SV-COMP's interface."""
import json
import platform
import re
import signal
import subprocess
import time

from support import CUPPER, ENVIRONMENT, JARS, JDK, JDKS, QUICK_JVM, ROOT, CupperTest, compile

JUNIT = [str(jar) for pattern in ("junit-jupiter-[ae]*", "junit-platform-*", "opentest4j*", "apiguardian*", "picocli*",
                                  "open-test-reporting*") for jar in sorted(JARS.glob(pattern + ".jar"))]
PROGRAMS = ROOT / "tests/e2e/explore"
ARITHMETIC, NEGATIVE = "java.lang.ArithmeticException", "java.lang.NegativeArraySizeException"
ASSERT = "CHECK( init(Main.main()), LTL(G assert) )\n"
RUNTIME = "\ufeffCHECK( init(Main.main()),\r\n LTL(G ! uncaught(java.lang.RuntimeException)) ) \r\n"


class ExploreTest(CupperTest):
    @classmethod
    def setUpClass(cls):
        cls.classes = compile([ROOT / "examples/seats/Seats.java", *sorted(PROGRAMS.glob("*.java"))])

    def explore(self, *arguments, status, workers=1):
        self.done = self.cupper("explore", "-j", workers, "--json", "result.json", "-cp", self.classes, *arguments,
                                status=status)
        return json.loads((self.scratch / "result.json").read_text()) if status != 2 else self.done.stderr

    def seats(self, *options, status=1):
        return self.explore("--size", 8, "--min-size", 8, *options, "Seats", "@@", status=status)

    @staticmethod
    def exceptions(result):
        return sorted(error["exception"] for error in result["errors"])


class Results(ExploreTest):
    def test_stops_at_the_first_crash_unless_told_to_go_on(self):
        self.assertEqual(len(self.seats()["errors"]), 1)
        self.assertEqual(self.exceptions(self.seats("--keep-going", "--out", "all")), [ARITHMETIC, NEGATIVE])

    def test_allowed_exceptions_include_subclasses(self):
        self.assertEqual(self.exceptions(self.seats("--keep-going", "--allow", NEGATIVE)), [ARITHMETIC])
        result = self.seats("--allow", "java.lang.RuntimeException", status=0)
        self.assertEqual(result["input_space"], "a file of 8 bytes")

    def test_the_junit_class_reproduces_every_kind_of_input(self):
        self.seats("--keep-going")
        self.explore("--size", 4, "--min-size", 4, "--stdin", "Quoting", "@s", status=1)
        self.explore("--size", 2, "--method", "Methods#mixed", status=1)
        self.explore("--size", 1, "--method", "Methods#overwrite", status=1)
        class_path = ":".join([str(self.classes), *JUNIT, "."])
        self.execute(JDK / "bin/javac", *(f"-J{flag}" for flag in QUICK_JVM), "-cp", class_path, "-d", ".",
                     "cupper-out/CrashesTest.java", status=0)
        output = self.execute(JDK / "bin/java", *QUICK_JVM, "-ea", "-cp", class_path,
                              "org.junit.platform.console.ConsoleLauncher", "-c", "CrashesTest", status=1).stdout
        self.assertEqual(sorted(re.findall(r"^    => ([\w.]+)", output, re.M)),
                         [ARITHMETIC, "java.lang.AssertionError", "java.lang.IllegalStateException", NEGATIVE,
                          "java.lang.UnsupportedOperationException"])

    def test_the_corpus_seeds_the_next_run(self):
        covered = self.seats("--allow", "java.lang.RuntimeException", status=0)["exploration"]["branches_covered"]
        count = len(list((self.scratch / "cupper-out/corpus").iterdir()))
        again = self.seats("--allow", "java.lang.RuntimeException", "--runs", count + 1, status=3)["exploration"]
        self.assertEqual((again["branches_covered"], again["queries"]), (covered, 0))

    def test_seeds_set_the_size(self):
        self.write("seeds/crash", b"SEAT\0\2\0\1")
        result = self.explore("--seeds", "seeds", "Seats", "@@", status=1)
        self.assertEqual((result["exploration"]["runs"], self.exceptions(result)), (1, [NEGATIVE]))

    def test_an_empty_seed_leaves_the_default_and_an_empty_line_does_not(self):
        for seed, argument in (("", "aaaa"), ("\n", "")):
            self.write("seeds/only", seed)
            result = self.explore("--seeds", "seeds", "--out", f"out{argument}", "--size", 4, "--runs", 1, "Echo", "@s",
                                  status=1)
            self.assertEqual(result["errors"][0]["args"], [argument])

    def test_a_seed_for_an_argument_may_come_from_an_editor(self):
        self.write("seeds/text", "\ufeff\u00e9\u20ac\r\n")
        result = self.explore("--seeds", "seeds", "--size", 4, "--runs", 1, "Echo", "@s", status=1)
        self.assertEqual(result["errors"][0]["args"], ["\u00e9\u20ac"])

    def test_lcov(self):
        self.seats("--keep-going", "--lcov", "coverage.info")
        text = (self.scratch / "coverage.info").read_text()
        self.assertRegex(text, r"SF:.*Seats\.java\n")
        self.assertIn("DA:11,1\n", text)
        self.assertIn("DA:6,0\n", text)
        self.assertEqual(len(re.findall(r"^BRDA:16,\d+,\d,1$", text, re.M)), 2)

    def test_an_interrupted_run_keeps_what_it_found(self):
        for workers in (1, 2):
            out = self.scratch / f"out{workers}"
            with subprocess.Popen([CUPPER, "explore", "-j", str(workers), "--keep-going", "--out", out, "--json",
                                   f"{out}.json", "--stdin", "--size", "64", "--min-size", "64", "-cp", self.classes, "Wide"],
                                  env=ENVIRONMENT, stdout=subprocess.DEVNULL) as process:
                while not (out / "CrashesTest.java").exists() and process.poll() is None:
                    time.sleep(0.05)
                process.send_signal(signal.SIGINT)
                self.assertEqual(process.wait(60), 1)
            self.assertEqual(self.exceptions(json.loads(out.with_suffix(".json").read_text())), [ARITHMETIC])
            self.assertEqual(len((out / "crashes/1.stdin").read_bytes()), 64)
            self.assertTrue(list((out / "corpus").iterdir()))

    def test_progress_shows_on_a_terminal_only(self):
        command = ["explore", "--time-limit", "1", "--allow", ARITHMETIC, "--stdin", "--min-size", "32",
                   "-cp", str(self.classes), "Wide"]
        self.assertEqual(self.cupper(*command, status=3).stderr, "")
        shown = self.execute("python3", "-c", "import pty, sys; pty.spawn(sys.argv[1:])", CUPPER, *command).stdout
        self.assertRegex(shown, r"\d+ paths, \d+ open, \d+ branches covered, solver [\d.]+ s")


class Lengths(ExploreTest):
    def test_every_way_of_learning_the_length(self):
        for release, home in JDKS.items():
            for way in re.findall(r'case "(\w+)"', (PROGRAMS / "Lengths.java").read_text()):
                with self.subTest(release=release, way=way):
                    error, = self.explore("--java-home", home, "--out", f"{way}{release}", "--size", 9, "--keep-going",
                                          *["--stdin"] * way.startswith("stdin"), "Lengths", way, "@@", status=1)["errors"]
                    self.assertEqual(error["message"], "five")
                    self.assertEqual((self.scratch / error.get("stdin", error["args"][1])).stat().st_size, 5)
        self.cupper("replay", error["replay"], status=1)

    def test_ok_names_the_lengths(self):
        for options, space in ((["--size", 4], "at most 4"), (["--min-size", 6, "--size", 700], "6 to 700"),
                               (["--min-size", 40], "40")):
            result = self.explore(*options, "--out", space, "Lengths", "length", "@@", status=0)
            self.assertEqual(result["input_space"], f"a file of {space} bytes")
        self.assertIn("more than --size", self.explore("--min-size", 3, "--size", 2, "Seats", "@@", status=2))

    def test_bytes_that_are_never_read_make_no_paths(self):
        result = self.explore("--size", 5000, "--allow", "java.lang.Exception", "Seats", "@@", status=0)
        self.assertLess(result["exploration"]["paths"], 100)

    def test_a_seed_is_cut_or_padded_only_if_it_does_not_fit(self):
        for seed, least, most, run in ((b"12345", 0, 9, b"12345"), (b"1234567", 0, 5, b"12345"), (b"12", 5, 9, b"12\0\0\0")):
            self.write("seeds/only", seed)
            error, = self.explore("--seeds", "seeds", "--min-size", least, "--size", most, "--runs", 1, "--out", len(seed),
                                  "Lengths", "all", "@@", status=1)["errors"]
            self.assertEqual((self.scratch / error["args"][1]).read_bytes(), run)

    def test_the_corpus_keeps_each_stream_s_length(self):
        words = ["--stdin", "--size", 9, "Lengths", "stdin", "@@"]
        self.explore(*words, status=1)
        entries = len(list((self.scratch / "cupper-out/corpus").iterdir()))
        self.assertEqual(self.explore("--runs", entries + 1, *words, status=1)["exploration"]["queries"], 0)

    def test_an_input_without_lengths_is_full(self):
        self.write("seeds/old.input.json", '{"format": 1, "values": [["file1.4", 8, 65]]}')
        error, = self.explore("--seeds", "seeds", "--size", 5, "--runs", 1, "Lengths", "all", "@@", status=1)["errors"]
        self.assertEqual((self.scratch / error["args"][1]).read_bytes(), b"\0\0\0\0A")


class Resources(ExploreTest):
    def use(self, *words, options=(), status):
        return self.explore("--stdin", "--size", 4, "--min-size", 4, "--out", "-".join(map(str, [*words, status])), *options,
                            "Resources", *words, status=status)

    def assert_replays(self, error):
        self.cupper("replay", "--json", "again.json", error["replay"], status=1)
        again, = json.loads((self.scratch / "again.json").read_text())["errors"]
        self.assertEqual((again["kind"], again.get("exception")), (error["kind"], error.get("exception")))

    def assert_java_throws(self, error, exception):
        self.assertEqual(error["exception"], exception)
        self.assert_replays(error)
        with open(self.scratch / error["stdin"], "rb") as stdin:
            real = subprocess.run([JDK / "bin/java", "-cp", self.classes, "Resources", *error["args"]], stdin=stdin,
                                  capture_output=True, text=True, check=False)
        self.assertIn(exception, real.stderr)

    def test_an_input_that_never_ends_is_a_hang(self):
        for way in ("spin", "advance", "print", "poll", "thread", "tally", "lines"):
            with self.subTest(way):
                error, = self.use(way, status=1)["errors"]
                number = int.from_bytes((self.scratch / error["stdin"]).read_bytes(), "big")
                self.assertEqual(error["kind"], "hang")
                self.assertTrue(number % 4 == 0 if way == "advance" else number == 77, number)
                self.assert_replays(error)
                self.use(way, options=["--allow", "hang"], status=0)

    def test_a_long_run_is_no_hang(self):
        self.use("deadline", status=0)
        self.use("counted", status=0)
        for way in ("hash", "weak"):
            self.assertIn("a collection or a new object's hash", self.use(way, status=3)["reason"])
        self.assertIn("run limit", self.use("long", options=["--runs", 3], status=3)["reason"])

    def test_an_array_that_cannot_fit(self):
        self.assert_java_throws(self.use("impossible", status=1)["errors"][0], "java.lang.OutOfMemoryError")
        self.assertIn("array of more than", self.use("large", status=3)["reason"])
        error, = self.use("large", options=["-Xmx64m"], status=1)["errors"]
        self.assertGreater(int.from_bytes((self.scratch / error["stdin"]).read_bytes(), "big") & 0x7ffffff, 64 << 20)
        self.use("impossible", options=["--allow", "java.lang.OutOfMemoryError"], status=3)

    def test_recursion(self):
        self.use("recurse", 3000, status=0)
        self.assertIn("may or may not overflow", self.use("recurse", 15000, options=["-Xss1m"], status=3)["reason"])
        self.use("recurse", 30000, options=["-Xss16m"], status=0)
        self.assertIn("may or may not overflow", self.use("warmRecurse", options=["-Xss1m"], status=3)["reason"])
        self.use("threadRecurse", status=0)
        self.use("recurse", 60000, options=["--allow", "java.lang.StackOverflowError"], status=0)
        depth = 30000 if platform.machine() == "x86_64" else 60000
        self.assert_java_throws(self.use("recurse", depth, status=1)["errors"][0], "java.lang.StackOverflowError")


class Flows(ExploreTest):
    def test_no_part_of_the_jdk_loses_the_input(self):
        for release, home in JDKS.items():
            for part in re.findall(r'case "(\w+)"', (PROGRAMS / "Flows.java").read_text()):
                with self.subTest(release=release, part=part):
                    result = self.explore("--java-home", home, "--out", f"{part}{release}", "--stdin", "--size", 2,
                                          "--min-size", 2, "Flows", part, status=1)
                    self.assertEqual(self.exceptions(result), ["java.lang.AssertionError"])


class Workers(ExploreTest):
    def test_they_cover_the_same_paths(self):
        for workers in (1, 3):
            result = self.explore("--stdin", "--size", 13, "--min-size", 13, "--allow", ARITHMETIC,
                                  "--out", f"out{workers}", "Wide", status=0, workers=workers)
            self.assertGreaterEqual(result["exploration"]["paths"], 2 ** 13)

    def test_a_crash_that_only_exhaustion_finds(self):
        result = self.explore("--stdin", "--size", 13, "--min-size", 13, "--keep-going", "Wide", "needle",
                              status=1, workers=3)
        self.assertEqual(self.exceptions(result), [ARITHMETIC, "java.lang.AssertionError"])


class Method(ExploreTest):
    def test_parameters_of_every_kind(self):
        self.explore("--size", 2, "--method", "Methods#mixed", status=1)
        self.assertIn('"ok"', self.done.stdout)
        self.cupper("replay", "cupper-out/error-1.replay", status=1)

    def test_no_errors_names_the_bound(self):
        result = self.explore("--size", 3, "--method", "Methods#sum(int[])", status=0)
        self.assertIn("at most 3 long", result["input_space"])

    def test_parameters_may_be_one_object(self):
        error, = self.explore("--size", 1, "--method", "Methods#overwrite", status=1)["errors"]
        self.assertEqual(error["values"][-1], "parameter1")
        self.cupper("replay", error["replay"], status=1)

    def test_a_seed_gives_the_parameters(self):
        for method, seed, message in (("showBytes", b"\0\xff\r\n", "[0, -1, 13, 10]"),
                                      ("show", "\1\2one\r\n\u20ac\nb".encode(), "258|one|\u20ac\nb")):
            self.write("seeds/only", seed)
            result = self.explore("--seeds", "seeds", "--runs", 1, "--out", method, "--method", f"Methods#{method}", status=1)
            self.assertEqual(result["errors"][0]["message"], message)

    def test_beside_junit(self):
        for jars in (JUNIT, [str(JARS / "junit4.jar")]):
            self.cupper("explore", "-j", 1, "-cp", ":".join([str(self.classes), *jars]), "--size", 3, "--method",
                        "Methods#sum(int[])", status=0)

    def test_mistakes(self):
        for method, message in (("Methods#sum", "overloaded"), ("Methods#none", "declares no method"),
                                ("Methods#task", "cannot be built"), ("Methods", "Class#name"),
                                ("Absent#x", "Absent")):
            self.assertIn(message, self.explore("--method", method, status=2))


class Stages(ExploreTest):
    def test_deps_names_what_is_missing_and_who_needs_it(self):
        classes = self.compile({"A.java": "class A { B b; public static void main(String[] x) {} } "
                                          "class B { C make() { return null; } } class C {}"})
        self.assertIn("0 missing", self.cupper("deps", "-cp", classes, "A", status=0).stdout)
        (classes / "C.class").unlink()
        self.assertIn("C\tMISSING, needed by B\n", self.cupper("deps", "-cp", classes, "A", status=1).stdout)

    def test_trace_marks_what_depends_on_the_input(self):
        self.write("seeds/one", b"SEAT\0\2\0\7")
        self.seats("--trace", "--seeds", "seeds", "--runs", 1, status=3)
        self.assertRegex(self.done.stdout, r"Seats\.pricePerSeat \d+: isub local1:last=7\* local0:first=2\* -> stack1")
        self.assertRegex(self.done.stdout, r"Seats\.pricePerSeat \d+: idiv stack0=900000 stack1=-4090\*")

    def test_other_solvers_read_the_queries_and_their_models_become_inputs(self):
        self.seats("--keep-going", "--smt", "queries")
        queries = sorted((self.scratch / "queries").iterdir())
        answers = {solver: [self.execute(solver, query).stdout for query in queries] for solver in ("z3", "cvc5")}
        self.assertEqual(*([answer.split()[0] for answer in each] for each in answers.values()))
        for solver, each in answers.items():
            found = []
            for number, answer in enumerate(each):
                self.write("answer", answer)
                self.cupper("explore", "--size", 8, "--model", "answer", "--out", f"{solver}{number}", "-cp",
                            self.classes, "Seats", "@@", status=None if answer.startswith("sat") else 2)
                found += [path.read_bytes() for path in self.scratch.glob(f"{solver}{number}/crashes/*")]
            self.assertEqual([content[:4] for content in found][:2], [b"SEAT", b"SEAT"])

    def test_stp_s_counterexample(self):
        self.write("answer", "".join(f"ASSERT( file0.{i} = 0x{byte:02X} );\r\n" for i, byte in enumerate(b"SEAT")))
        self.seats("--model", "answer", status=3)
        self.assertEqual((self.scratch / "cupper-out/next.bin").read_bytes(), b"SEAT\0\0\0\0")


class Replay(ExploreTest):
    def test_from_another_folder_and_after_an_editor(self):
        replay = self.scratch / self.seats()["errors"][0]["replay"]
        replay.write_text("\ufeff" + json.dumps(json.loads(replay.read_text()), indent=1), newline="\r\n")
        self.assertIn("java.lang.", self.cupper("replay", replay, cwd=replay.parent, status=1).stdout)

    def test_a_file_that_gives_no_length_has_a_full_input(self):
        replay = self.scratch / self.seats()["errors"][0]["replay"]
        members = json.loads(replay.read_text())
        del members["min_size"]
        replay.write_text(json.dumps(members))
        self.assertIn(members["exception"], self.cupper("replay", replay, status=1).stdout)

    def test_damage_is_named(self):
        good = json.loads((self.scratch / self.seats()["errors"][0]["replay"]).read_text())
        step = good["schedule"][0]
        for change, message in (
                ({"format": 2}, "has format 2"), ({"size": 1 << 40}, "damaged"), ({"launch": 3}, "damaged"),
                ({"min_size": 9}, "damaged"),
                ({"values": [["file0.0", 99, 1]]}, "damaged"), ({"schedule": [[-1, *step[1:]]]}, "damaged"),
                ({"schedule": [[9, *step[1:]]]}, "another way"), ({"schedule": [[0, 5, *step[2:]]]}, "another way"),
                ({"schedule": [[0, -1, True, *step[3:]]]}, "another way"), ({"values": []}, "another way"),
                ({"method": "x"}, "Class#name"), ({"program": {**good["program"], "classes": [["Seats", "0"]]}},
                                                  "Seats has changed")):
            with self.subTest(change):
                damaged = self.write("damaged.replay", json.dumps({**good, **change}))
                self.assertIn(message, self.cupper("replay", damaged, status=2).stderr)


class SvComp(ExploreTest):
    def answer(self, formula, task, *options):
        self.write("p.prp", formula)
        return self.cupper("explore", "-j", 1, f"-Dtask={task}", *options, "--property", "p.prp",
                           self.classes).stdout.splitlines()[-1]

    def test_answers(self):
        for formula, task, answer in ((ASSERT, "assumed", "TRUE"), (ASSERT, "text", "FALSE"), (ASSERT, "divide", "TRUE"),
                                      (RUNTIME, "divide", "FALSE"), (RUNTIME, "assumed", "TRUE"),
                                      (ASSERT, "huge", "UNKNOWN")):
            with self.subTest(task=task, formula=formula):
                self.assertEqual(self.answer(formula, task), answer)

    def test_a_bound_on_strings_proves_nothing(self):
        self.assertEqual(self.answer(ASSERT, "text", "--size", 3), "UNKNOWN")

    def test_source_folders(self):
        self.write("p.prp", ASSERT)
        self.write("common/a/Limit.java", "package a; public class Limit { public static int most = 7; }")
        self.write("task/Main.java", "public class Main { public static void main(String[] args) { "
                                     "assert org.sosy_lab.sv_benchmarks.Verifier.nondetLong() != a.Limit.most; } }")
        output = self.cupper("explore", "--property", "p.prp", "common", "task", status=1).stdout
        self.assertIn("7L", output)
        self.assertTrue(output.endswith("FALSE\n"))

    def test_an_unknown_property_is_refused(self):
        self.write("p.prp", "CHECK( init(Main.main()), LTL(F end) )")
        self.assertIn("none of", self.cupper("explore", "--property", "p.prp", self.classes, status=2).stderr)
