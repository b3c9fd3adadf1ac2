"""What the short report says of programs whose traces could mislead."""
import json
import re
from pathlib import Path

from support import CupperTest, compile

TRACES = Path(__file__).parent / "traces"
CACHE_EXAMPLE = TRACES.parents[2] / "examples/cache"
JARS = [f"/usr/share/java/{name}.jar" for name in ("junit-jupiter-api", "guava", "logback-core", "logback-classic", "slf4j-api")]


class Stories(CupperTest):
    @classmethod
    def setUpClass(cls):
        cls.class_path = ":".join([str(compile([*TRACES.glob("*.java"), *CACHE_EXAMPLE.glob("*.java")], class_path=JARS)), *JARS])

    def report(self, name, *options):
        return self.cupper("check", "-j", "1", "--json", "result.json", "-cp", self.class_path, "--sourcepath", TRACES,
                           *options, name, status=1).stdout

    def error(self):
        return json.loads((self.scratch / "result.json").read_text())["errors"][0]

    def assert_in_order(self, report, *texts):
        self.assertRegex(report, re.compile(".*".join(map(re.escape, texts)), re.S))

    def assert_fails_at(self, report, *lines):
        self.assertCountEqual(re.findall(r"(?m)^> .*?(\w+\.java:\d+)", report), lines, report)

    def test_calls_have_receivers_arguments_and_results(self):
        report = self.report("EvictTest")
        self.assert_in_order(report, "pool-1-thread-1", 'ConcurrentHashMap@1.containsKey("k") gives true',
                             "pool-1-thread-2", 'ConcurrentHashMap@1.remove("k") gives "v"',
                             "pool-1-thread-1", 'ConcurrentHashMap@1.get("k") gives null')
        self.assertNotRegex(report, "cuts in|cut into")
        self.assert_fails_at(report, "EvictTest.java:18")

    def test_the_frames_of_a_framework_in_a_module_are_folded(self):
        modules = ":".join(f"/usr/share/java/{name}.jar" for name in ("junit-jupiter-api", "junit-platform-commons", "opentest4j"))
        classes = compile([self.write("Fails.java", "class Fails { public static void main(String[] a) { "
                                                    "org.junit.jupiter.api.Assertions.fail(); } }")], class_path=JARS)
        report = self.cupper("check", "-p", modules, "--add-modules", "ALL-MODULE-PATH", "-cp", classes, "Fails", status=1).stdout
        self.assertRegex(report, r"main\n +\.\.\. \d test framework frames\n +at Fails.main")

    def test_a_call_stands_where_it_takes_effect(self):
        calls = re.findall(r"AtomicInteger@1\.(\w+)\(\) gives (\S+?),?\s", self.report("AtomTest"))
        self.assertEqual(calls, [("get", "1"), ("get", "1"), ("decrementAndGet", "0"), ("decrementAndGet", "-1"), ("get", "-1")])

    def test_the_cache_example_misses_twice_before_it_stores(self):
        report = self.report("CacheTest")
        self.assertEqual(re.findall(r'ConcurrentHashMap@1\.(.*)', report),
                         ['get("key") gives null', 'get("key") gives null', 'put("key", 3) gives null', 'put("key", 3) gives 3'])

    def test_a_call_that_is_cut_into_says_so(self):
        self.assert_in_order(self.report("LinkedDequePeekSeesPolled"), 'addLast("old")',
                             "begins ConcurrentLinkedDeque@1.pollFirst(), and another thread cuts in", 'addFirst("new")',
                             'peekLast() gives "old"', 'pollFirst() gives "old" (cut into)')
        self.assertRegex(self.report("SharedList"), r"(?s)begins ArrayList@1\.add\((\d)\), and.*add\((?!\1).*add\(\1\) gives true \(cut")

    def test_a_library_is_unfolded_only_where_it_is_cut_into(self):
        report = self.report("SharedBag")
        self.assert_in_order(report, 'begins HashMultiset@1.add("x")', "reads Count@1.value = 1", "writes Count@1.value = 2",
                             "writes Count@1.value = 2", "(cut into)", 'count("x") gives 2')
        self.assertEqual(report.count("reads Count@1.value"), 1, report)

    def test_a_handled_exception_is_not_the_failure(self):
        report = self.report("HandledThenFails")
        self.assert_fails_at(report, "HandledThenFails.java:9")
        self.assertNotIn("IllegalState", report)

    def test_finally_and_tear_down_are_not_the_failure(self):
        report = self.report("FailsInsideTry")
        self.assert_fails_at(report, "FailsInsideTry.java:9")
        self.assertNotIn("unlock", report)
        report = self.report("TearDownTest")
        self.assert_fails_at(report, "TearDownTest.java:10")
        self.assertNotIn("TearDownTest.java:6", report)

    def test_a_long_tear_down_does_not_push_out_the_failure(self):
        report = self.report("LongTearDownTest")
        self.assertIn("assertEquals(2, 1) throws", report)
        self.assert_fails_at(report, "LongTearDownTest.java:19")

    def test_a_cause_and_a_method_reference_are_told(self):
        report = self.report("Wrapped")
        self.assert_in_order(report, "isEmpty() gives false", "ConcurrentLinkedQueue@1.clear()",
                             "remove() throws NoSuchElementException", "get() throws ExecutionException")
        self.assert_fails_at(report, "Wrapped.java:9")

    def test_a_deadlock_in_a_library_gives_stacks_down_to_the_program(self):
        report = self.report("AsyncAppenderLogsToItself")
        self.assert_in_order(report, "main", "ArrayBlockingQueue.put(", "library frames", "main(AsyncAppenderLogsToItself.java:",
                             "AsyncAppender-Worker", "ArrayBlockingQueue.put(", "append(AsyncAppenderLogsToItself.java:18)",
                             'waits in Logger@', '.warn("masked")')
        self.assertRegex(report, r"(?m)^> AsyncAppender-Worker\S+ +AsyncAppenderLogsToItself.java:18")
        worker = self.error()["threads"][1]
        self.assertEqual((worker["file"], worker["line"]), ("AsyncAppenderLogsToItself.java", 18))
        self.assertIn("put", [frame["method"] for frame in worker["stack"]])

    def test_a_race_in_the_jdk_points_at_both_calls(self):
        report = self.report("SharedList", "--races")
        self.assert_fails_at(report, "SharedList.java:5", "SharedList.java:7")
        self.assertIn("in java.util.ArrayList.add", report)
        self.assertEqual([(each["class"], each["caller"]["line"]) for each in self.error()["accesses"]],
                         [("java.util.ArrayList", 7), ("java.util.ArrayList", 5)])

    def test_what_is_left_out_is_counted(self):
        report = self.report("Loop")
        omitted, = re.findall(r"\.\.\. (\d+) steps left out", report)
        self.assertEqual(report.count("total++") + int(omitted), 100)
        self.assertIn("writes Loop.total = 100", report)
        report = self.report("LongLoop")
        self.assertRegex(report, r"(?s)\d+ instructions are left out.*reads LongLoop.total = 100000")
        self.assert_fails_at(report, "LongLoop.java:13")

    def test_an_early_switch_is_told_before_later_steps(self):
        report = self.report("EarlySwitch")
        self.assertEqual(len(re.findall(r"if \(winners == 0\) +reads EarlySwitch.winners = 0", report)), 2, report)
        self.assertLess(report.count("rounds++"), 20)

    def test_values_keep_their_characters(self):
        report = self.report("Emoji")
        for text in ('"ok 😀 𠮷田"', "'é'", '"' + "é" * 57 + "日本語" * 9 + '"'):
            self.assertIn(text, report)
        report = self.report("Spaces")
        self.assertIn(r'Spaces.text = " a  b\t\"c\"\\\n\u00a0\ud800"', report)
        self.assertIn('"' + "😀" * 100 + '"... (300 chars)', report)
        self.assertIn(r"AssertionError: x\ty", report)

    def test_objects_keep_their_names_across_collections(self):
        self.assert_in_order(self.report("Garbage"), 'ArrayList@1.add("late") gives true', "ArrayList@1.isEmpty() gives false")

    def test_a_new_object_does_not_take_the_name_of_a_dead_one(self):
        self.assertEqual(re.findall(r"set\(byte\[\]@(\d)", self.report("ReusedAddress")), ["1", "2", "3", "4"])

    def test_each_error_numbers_its_objects_afresh(self):
        self.assertEqual(re.findall(r"ArrayDeque@(\d)\.\w+\(\) throws", self.report("TwoErrors", "--keep-going")), ["1", "1"])

    def test_a_call_with_a_callback_can_be_cut_into(self):
        report = self.report("Merge")
        self.assertEqual(re.findall(r'(begins )?HashMap@1\.merge\(.*?\)(.*)', report),
                         [("begins ", ", and another thread cuts in"), ("", " gives 1"), ("", " gives 1 (cut into)")], report)

    def test_a_library_stays_folded_after_a_callback(self):
        report = self.report("LoadedThenEvicted")
        self.assert_in_order(report, 'computeIfAbsent("k", lambda@1) gives "v"', 'invalidate("k")', 'getIfPresent("k") gives null')
        self.assertNotIn("LocalCache.java", report)

    def test_a_copy_and_the_condition_of_a_throw_are_told(self):
        self.assert_in_order(self.report("Copy"), "size() gives 0", 'add("late")', "new ArrayList(Vector@1)", "size() gives 1",
                             "throws AssertionError")

    def test_an_iteration_has_no_holes(self):
        self.assert_in_order(self.report("Iterate"), 'next() gives "a"', 'next() gives "b"', 'next() gives "c"', 'add("d")',
                             "next() throws ConcurrentModificationException")

    def test_a_method_reference_throws_at_its_own_line(self):
        self.assertRegex(self.report("Chain"), r"Chain.java:7 +\.thenApply\(String::length\); +throws NullPointerException")

    def test_a_kept_exception_is_followed_to_the_thread_that_it_ends(self):
        report = self.report("Kept")
        self.assert_fails_at(report, "Kept.java:7")
        self.assertRegex(report, r"main +Kept.java:14 .* passes on the NumberFormatException")

    def test_a_failure_inside_the_test_framework_is_marked(self):
        report = self.report("TimeoutTest")
        self.assertRegex(report, r"await\(\) throws InterruptedException\n> .* throws TimeoutException\n")
        self.assertNotIn("isClosed", report)

    def test_threads_and_numbers_that_look_alike_are_told_apart(self):
        report = self.report("Namesakes")
        self.assertEqual(re.findall(r"(?m)^  (\S+#\d) .*writes Namesakes.sum = (.*)", report),
                         [("unnamed#1", "0.1"), ("adder#2", "0.2"), ("adder#3", "0.30000000000000004")])
        self.assertRegex(report, r"> main +Namesakes.java:11 +System.exit\(2\); +exits")
