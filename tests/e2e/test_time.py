"""What `check` says of stalls, hangs and assumptions, and that a hang is found however the search is shared out."""
import json
import sys

from long_searches import HANGS, NEVER_HANGS, LongSearchTest
from support import CUPPER, JARS, ROOT, CupperTest

CASES = ROOT / "tests/cases"
JUNIT = [JARS / "junit4.jar", JARS / "hamcrest.jar"]


class Reports(CupperTest):
    def check(self, case, *options, status):
        source = CASES / f"{case}.java"
        classes = self.compile([source])
        done = self.cupper("check", "-cp", classes, "--json", "result.json", *options, source.stem, status=status)
        return done, status != 2 and json.loads((self.scratch / "result.json").read_text())

    def test_an_ok_names_only_what_it_relied_on(self):
        done, result = self.check("time/ShortSleepsAddUp", "--timeouts", "last", "--stall", "20 ms",
                                  "--memory-model", "sc", status=0)
        self.assertEqual(result["assumptions"], ["sequential consistency", "stalls under 20 ms"])
        self.assertRegex(done.stdout, r"\Ano errors, assuming sequential consistency and stalls under 20 ms \(")
        classes = self.compile({"Plain.java": "class Plain { public static void main(String[] args) {} }"})
        self.assertRegex(self.cupper("check", "-cp", classes, "Plain", status=0).stdout, r"\Ano errors \(")

    def test_the_stall_that_is_reported_decides(self):
        _, result = self.check("time/ShortSleepsRunOut", "--timeouts", "last", status=1)
        self.assertEqual((result["errors"][0]["stall"], result.get("assumptions")), (0.04, None))
        self.check("time/ShortSleepsRunOut", "--timeouts", "last", "--stall", "40ms", status=0)
        self.check("time/ShortSleepsRunOut", "--timeouts", "last", "--stall", "40001us", status=1)

    def test_stalls_are_forgotten_with_the_last_reading(self):
        classes = self.compile({"Polls.java": """class Polls {
            static volatile int done;
            static long millisSince(long start) { return (System.nanoTime() - start) / 1_000_000; }
            public static void main(String[] args) throws Exception {
                for (int round = 1; round <= Integer.parseInt(args[0]); round++) {
                    Thread worker = new Thread(() -> done++);
                    worker.start();
                    for (long start = System.nanoTime(); done < round; Thread.sleep(2)) assert millisSince(start) < 9000;
                    worker.join();
                }
            }
        }"""})
        states = []
        for rounds in (2, 8):
            self.cupper("check", "-j", 1, "--timeouts", "last", "--json", "result.json", "-cp", classes, "Polls", rounds,
                        status=0)
            states.append(json.loads((self.scratch / "result.json").read_text())["statistics"]["states"])
        self.assertLess(states[1], 6 * states[0])

    def test_a_wait_that_the_search_never_sees_blocked_still_assumes_short_stalls(self):
        classes = self.compile({"Prompt.java": """class Prompt {
            public static void main(String[] args) throws Exception {
                var done = new java.util.concurrent.CountDownLatch(1);
                new Thread(done::countDown).start();
                assert done.await(100, java.util.concurrent.TimeUnit.MILLISECONDS);
            }
        }"""})
        self.assertIn("stalls under 50 ms", self.cupper("check", "--timeouts", "last", "-cp", classes, "Prompt", status=0).stdout)

    def test_a_bad_stall_is_refused(self):
        for value in ("50", "-1ms", "ms", "25h", "nans", "1 ms more"):
            with self.subTest(value):
                done, _ = self.check("time/ShortSleepsRunOut", "--stall", value, status=2)
                self.assertIn("such as 50ms", done.stderr)

    def test_a_hang_says_where_each_thread_stands(self):
        _, result = self.check("hangs/WaitBesideSleepingDaemon", status=1)
        main, daemon = result["errors"][0]["threads"]
        self.assertEqual((main["thread"], main["method"], daemon["thread"]), ("main", "main", "Thread-0"))
        self.assertIn("waits on CountDownLatch", main["state"])

    def test_every_search_finds_a_hang_and_lets_time_pass(self):
        for search in ("dfs", "bounded", "pct", "random", "bfs", "shuffled"):
            for case, kind in (("hangs/TwoSpinForEachOther", "hang"), ("time/ChoosingSpinnerLetsTimePass", "exception")):
                with self.subTest(search=search, case=case):
                    _, result = self.check(case, "--timeouts", "last", "--search", search, "--runs", 20, status=1)
                    self.assertEqual(result["errors"][0]["kind"], kind)

    def test_explore_lets_time_pass_and_replays_it(self):
        classes = self.compile([CASES / "time/DeadlineLoopEndsWhenIdle.java"])
        self.cupper("explore", "--timeouts", "last", "-cp", classes, "DeadlineLoopEndsWhenIdle", status=1)
        self.assertIn("AssertionError", self.cupper("replay", "cupper-out/error-1.replay", status=1).stdout)

    def test_rounds_on_a_scheduler_add_up_beside_a_timer_and_a_tests_timeout(self):
        classes = self.compile({"Rounds.java": """
            import java.util.concurrent.*;
            public class Rounds {
                @org.junit.Test(timeout = 60_000) public void race() throws Exception {
                    Executors.newScheduledThreadPool(1).schedule(() -> {}, 1, TimeUnit.MINUTES);
                    ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
                    for (int i = Integer.getInteger("rounds"); i > 0; i--) pool.submit(() -> {}).get();
                }
            }"""}, class_path=JUNIT)
        path, states = ":".join(map(str, [classes, *JUNIT])), []
        for rounds in (20, 200):
            self.cupper("check", "-j", 1, "-cp", path, f"-Drounds={rounds}", "--json", "result.json", "Rounds", status=0)
            states.append(json.loads((self.scratch / "result.json").read_text())["statistics"]["states"])
        self.assertLess(states[1], 11 * states[0])
        self.assertLess(states[1], 200 * 40)

    def test_a_watchdog_that_may_begin_at_any_moment_only_doubles_the_states(self):
        classes = self.compile({"Watched.java": """
            class Watched {
                public static void main(String[] args) {
                    System.nanoTime();
                    Thread dog = new Thread(() -> {
                        try { Thread.sleep(60_000); } catch (InterruptedException stopped) { }
                    });
                    dog.setDaemon(true);
                    dog.start();
                    for (int i = 0; i < 100; i++) System.nanoTime();
                }
            }"""})
        self.cupper("check", "-j", 1, "-cp", classes, "--timeouts", "last", "--json", "result.json", "Watched", status=0)
        self.assertLess(json.loads((self.scratch / "result.json").read_text())["statistics"]["states"], 250)

    def test_a_test_must_end_even_if_it_works(self):
        classes = self.compile({"Busy.java": """
            public class Busy {
                static volatile int count;
                @org.junit.Test public void works() {
                    new Thread(() -> {}).start();
                    while (count < 5) count = (count + 1) % 3;
                }
                @org.junit.Test public void sleeps() throws Exception {
                    new Thread(() -> count++).start();
                    Thread.sleep(100);
                    assert count == 1;
                }
            }"""}, class_path=JUNIT)
        path = ":".join(map(str, [classes, *JUNIT]))
        self.assertIn("error: hang", self.cupper("check", "-cp", path, "Busy#works", status=1).stdout)
        last_line = self.cupper("check", "-cp", path, "Busy#sleeps", status=0).stdout.splitlines()[-1]
        self.assertIn("0 skipped, assuming stalls under 50 ms", last_line)

    def test_each_new_freedom_can_be_turned_off(self):
        for case, option in (("references/WeakListenerReadTwice", "--no-collections"),
                             ("hashes/LockOrderFromHashSet", "--no-other-hashes"),
                             ("threads/InterruptLeavesPermit", "--no-early-parks")):
            with self.subTest(option):
                self.check(case, option, status=0)


class Model(CupperTest):
    def test_generated_programs_follow_the_rules(self):
        self.execute(sys.executable, ROOT / "tests/generated/run-model", "--count", 60, "--cupper", CUPPER,
                     "--extra=--search bfs", "--time-limit", 60, status=0, timeout=1800)


class SharedSearch(LongSearchTest):
    def test_workers_find_a_hang_and_invent_none(self):
        for workers in (1, 3):
            with self.subTest(workers):
                result = self.check("-j", workers, "--search", "dfs", *HANGS, status=1)
                self.assertEqual(result["errors"][0]["kind"], "hang")
                self.check("-j", workers, "--search", "dfs", *NEVER_HANGS, status=0)
        self.cupper("replay", result["errors"][0]["replay"], status=1)
