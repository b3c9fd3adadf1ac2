"""`cupper explore`: input that shapes a command, a query, a file's path or a class's name."""
import json
import os
import re
import zipfile

from support import JARS, JDK, QUICK_JVM, ROOT, CupperTest, compile

JUNIT = [str(jar) for pattern in ("junit-jupiter-api*", "junit-platform-commons*", "opentest4j*", "apiguardian*")
         for jar in sorted(JARS.glob(pattern + ".jar"))]
KINDS = {"Queries": "sql-injection", "Commands": "command-injection", "Paths": "path-traversal", "Classes": "class-loading"}


class SinkTest(CupperTest):
    @classmethod
    def setUpClass(cls):
        cls.classes = compile(sorted((ROOT / "tests/e2e/sinks").glob("*.java")))

    def explore(self, program, way, *options, status, size=3, source="@s"):
        # With a limit on runs, the clock has no say in which input is found.
        if "--runs" not in options:
            options += ("--runs", 1000000)
        self.done = self.cupper("explore", "-j", 1, "--memory-limit", "2G", "--json", "result.json", "--out", way,
                                *(("--size", size) if size else ()), *options, "-cp", self.classes, program, way, source,
                                status=status)
        return json.loads((self.scratch / "result.json").read_text())

    def finding(self, program, way, *options, **settings):
        error, = self.explore(program, way, *options, status=1, **settings)["errors"]
        self.assertEqual(error["kind"], KINDS[program], error)
        return error

    def assert_found(self, program, texts, **settings):
        for way, text in texts.items():
            with self.subTest(way):
                self.assertRegex(self.finding(program, way, **settings)["text"], text)

    def assert_safe(self, program, *ways, **settings):
        for way in ways:
            with self.subTest(way):
                self.explore(program, way, status=0, **settings)


class Queries(SinkTest):
    def test_input_that_changes_the_tokens(self):
        self.assert_found("Queries", {"prepared": r"= 'a*'a*' AND", "batch": r"= a?\Wq", "identifier": r'^SELECT "a*"a*" ',
                                      "backslash": r"\\'", "unquoted": r"= a?\W[q9]", "comment": r"/\* a?\*/a? \*/"})

    def test_one_character_is_enough_even_if_the_program_has_compared_it(self):
        self.assert_found("Queries", {"literal": "= '''$", "compared": "= '''$", "thread": "= '''$"}, size=1)

    def test_a_decoder_may_write_the_quote(self):
        self.assertEqual(self.finding("Queries", "decoded", size=2)["args"], ["decoded", "%2"])

    def test_a_decoder_that_writes_only_constants_is_not_proved_safe(self):
        self.assertIn("own characters may hide", self.explore("Queries", "spelled", "--runs", 300, status=3)["reason"])

    def test_safe_ways_are_proved(self):
        self.assert_safe("Queries", "escaped", "doubled", "digits", "listed", "bound", "namesake")

    def test_a_filter_that_only_refuses_the_markers_is_not_proved_safe(self):
        self.assertIn("refuses the markers", self.explore("Queries", "binary", "--runs", 300, status=3)["reason"])

    def test_input_that_went_through_a_native_is_not_proved_safe(self):
        self.assertIn("may hide a sql-injection",
                      self.explore("Queries", "native", "--runs", 40, size=1, status=3)["reason"])


class Commands(SinkTest):
    def test_input_that_chooses_the_program_or_leaves_its_word(self):
        self.assert_found("Commands", {"program": "^qzq --version", "word": r"echo a?;q", "single": "echo 'a*'a*'$",
                                       "double": r'echo "a?\$q', "first": "; 'qzq' ", "line": "^echo a? q"})

    def test_it_is_reported_before_the_failure_at_a_files_zero_bytes(self):
        self.assert_found("Commands", {"file": "echo a?;q"}, source="@@")

    def test_input_that_stays_in_its_word_only_meets_the_unsupported_process(self):
        for way in "argument", "parameter", "quoted", "letters", "listed":
            with self.subTest(way):
                result = self.explore("Commands", way, "--runs", 150, status=3)
                self.assertIn("starting a process", result["reason"])
                self.assertEqual(result["exploration"]["open_branches"], 0)


class Paths(SinkTest):
    def setUp(self):
        super().setUp()
        (self.scratch / "store").mkdir()

    def assert_outside(self, way, *options, **settings):
        error = self.finding("Paths", way, *options, **settings)
        store = self.scratch / "store"
        self.assertNotEqual(os.path.commonpath([store, os.path.normpath(self.scratch / error["text"])]), str(store))

    def test_input_that_leaves_the_folder(self):
        for way, size in dict(read=2, list=2, delete=2, absolute=2, normalised=2, canonical=2, probed=2, stripped=6).items():
            with self.subTest(way):
                self.assert_outside(way, size=size)

    def test_a_name_that_is_the_inputs_or_is_checked(self):
        for way in "named", "checked", "last":
            with self.subTest(way):
                self.assertEqual(self.explore("Paths", way, "--runs", 150, size=5, status=3)["errors"], [])

    def test_the_name_of_a_zip_entry(self):
        (self.scratch / "seeds").mkdir()
        with zipfile.ZipFile(self.scratch / "seeds/a.zip", "w") as archive:
            archive.writestr("a/b.txt", "")
        self.assert_outside("unzip", "--seeds", "seeds", size=None, source="@@")
        self.explore("Paths", "unzipChecked", "--seeds", "seeds", "--runs", 80, size=None, source="@@", status=3)
        self.assertEqual(list((self.scratch / "store").iterdir()), [])


class Classes(SinkTest):
    def test_a_decoder_that_writes_only_constants_is_not_proved_safe(self):
        self.assertIn("own characters may hide", self.explore("Classes", "spelled", "--runs", 300, status=3)["reason"])

    def test_a_free_name_is_reported_before_its_missing_class(self):
        self.assert_found("Classes", {"named": "^qzq$", "loader": r"^org\.QZQ$", "internal": r"^java\.lang\.qzq$"})

    def test_a_name_within_a_package_of_the_programs(self):
        self.explore("Classes", "plugin", "--runs", 100, status=3)

    def test_a_choice_among_fixed_names(self):
        self.assert_safe("Classes", "listed", "chosen")

    def test_the_jdk_may_look_for_a_handler(self):
        self.explore("Classes", "protocol", "--runs", 200, status=3)


class Results(SinkTest):
    def test_the_report_and_the_replay_name_the_sink_its_place_and_the_text(self):
        error = self.finding("Queries", "literal", size=1)
        self.assertEqual((error["sink"], error["args"]), ("java.sql.Statement.executeQuery", ["literal", "'"]))
        self.assertRegex(self.done.stdout, r"error: sql-injection: .*executeQuery.*name = '''\n +at Queries.main\(Queries.java:\d+")
        self.cupper("replay", "--json", "again.json", error["replay"], status=1)
        again, = json.loads((self.scratch / "again.json").read_text())["errors"]
        for member in "kind", "sink", "text", "stack_trace":
            self.assertEqual(again[member], error[member])

    def test_each_place_is_reported_once(self):
        errors = self.explore("Queries", "twice", "--keep-going", "--runs", 40, status=1)["errors"]
        self.assertEqual(sorted(error["sink"] for error in errors),
                         ["java.sql.Statement.addBatch", "java.sql.Statement.executeQuery"])

    def test_a_kind_can_be_allowed(self):
        self.explore("Queries", "literal", "--allow", "sql-injection", status=0)
        self.finding("Queries", "literal", "--allow", "path-traversal")
        self.explore("Commands", "word", "--allow", "command-injection", "--runs", 50, status=3)
        self.explore("Paths", "read", "--allow", "path-traversal", "--runs", 50, status=3)
        error, = self.explore("Classes", "named", "--allow", "class-loading", status=1)["errors"]
        self.assertEqual(error["exception"], "java.lang.ClassNotFoundException")

    def test_generated_tests_compile_and_do_not_run(self):
        self.explore("Queries", "identifier", "--out", "all", status=1)
        self.explore("Commands", "double", "--out", "all", status=1)
        self.explore("Queries", "late", "--out", "all", status=1)
        self.explore("Queries", "unknown", "--out", "all", status=1)
        self.execute(JDK / "bin/javac", *(f"-J{flag}" for flag in QUICK_JVM), "-cp", ":".join(JUNIT), "-d", ".",
                     "all/CrashesTest.java", status=0)
        source = (self.scratch / "all/CrashesTest.java").read_text()
        self.assertEqual(re.findall(r"Disabled\(.*\)\s+@Test\s+void (\w+)", source), ["crash1", "crash2", "crash3"])
        self.assertIn("void crash4", source)
