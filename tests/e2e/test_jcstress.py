"""jcstress tests as targets. The annotations here are stand-ins with jcstress's names."""
import json
import shutil
import xml.etree.ElementTree as ElementTree

from support import JARS, JDKS, CupperTest, compile

KEPT = "@Retention(RetentionPolicy.RUNTIME) "
ANNOTATIONS = {
    **{name: f"{KEPT}public @interface {name} {{}}" for name in ("Actor", "Arbiter", "Signal", "State", "Result")},
    "Mode": "public enum Mode { Continuous, Termination }",
    "Expect": "public enum Expect { ACCEPTABLE, ACCEPTABLE_INTERESTING, FORBIDDEN, UNKNOWN }",
    "JCStressTest": KEPT + "public @interface JCStressTest { Mode value() default Mode.Continuous; }",
    "JCStressMeta": KEPT + "public @interface JCStressMeta { Class<?> value(); }",
    "Outcome": KEPT + """@Inherited @Repeatable(Outcome.Outcomes.class) public @interface Outcome {
        Expect expect(); String[] id() default ""; String desc() default "";
        @Retention(RetentionPolicy.RUNTIME) @Inherited @interface Outcomes { Outcome[] value(); } }""",
    "Pair": """@Result public class Pair {
        public int a, b; public String toString() { return a + ", " + b; } }""",
}
STAND_INS = {f"{name}.java": f"package org.openjdk.jcstress.annotations; import java.lang.annotation.*; {text}"
             for name, text in ANNOTATIONS.items()}
IMPORTS = """import org.openjdk.jcstress.annotations.*; import static org.openjdk.jcstress.annotations.Expect.*;
import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.util.concurrent.locks.*;
"""

COUNTERS = """
public class Counters {
    public static class Racy {
        volatile int n;
        @Actor public void one(Pair r) { r.a = ++n; }
        @Actor public void two(Pair r) { r.b = ++n; }
    }

    @JCStressTest @State
    @Outcome(id = {"1, 2", "2, 1"}, expect = ACCEPTABLE, desc = "In turn.")
    @Outcome(id = "1, 1", expect = FORBIDDEN, desc = "Lost.")
    public static class Broken extends Racy {}

    @JCStressTest @State
    @Outcome(id = {"1, 2", "2, 1"}, expect = ACCEPTABLE, desc = "In turn.")
    @Outcome(id = "1, 1", expect = ACCEPTABLE_INTERESTING, desc = "Lost.")
    public static class Locked {
        int n;
        @Actor public synchronized void one(Pair r) { r.a = ++n; }
        @Actor public synchronized void two(Pair r) { r.b = ++n; }
    }

    @JCStressTest @State @Outcome(id = "1, 2", expect = ACCEPTABLE) @Outcome(id = "2, 1", expect = UNKNOWN)
    public static class Undeclared extends Racy {}
}"""

SHAPES = """
public class Shapes {
    @State public static class Cell { volatile int n = 10; }

    @JCStressTest @Outcome(expect = ACCEPTABLE)
    public static class Arbitrated {
        @Actor public void one(Cell cell) { cell.n++; }
        @Actor public void two(Cell cell) { cell.n++; }
        @Arbiter public void sum(Pair r, Cell cell) { r.a = cell.n; }
    }

    @JCStressTest @State @Outcome(expect = ACCEPTABLE)
    public static class Overriding extends Counters.Racy {
        @Override @Actor public void one(Pair r) { r.a = 7; }
    }

    @Outcome(id = "1, .", expect = ACCEPTABLE, desc = "meta") public static class Meta {}
    @Outcome(id = "1, 1", expect = ACCEPTABLE_INTERESTING, desc = "exact")
    @Outcome(id = "., 2", expect = FORBIDDEN, desc = "later")
    @Outcome(id = "1", expect = FORBIDDEN, desc = "a part")
    @Outcome(expect = ACCEPTABLE, desc = "default")
    public static class Base extends Counters.Racy {}
    @JCStressTest @State @JCStressMeta(Meta.class) public static class Graded extends Base {}

    @Result public static class Letter { char c; public String toString() { return "<" + c + ">"; } }
    @JCStressTest @State @Outcome(id = "<\\0>", expect = ACCEPTABLE)
    public static class Nul { @Actor public void idle(Letter r) {} }

    @JCStressTest @State @Outcome(expect = ACCEPTABLE)
    public static class Throws {
        volatile int n;
        @Actor public void one() { n = 1; }
        @Actor public void two(Pair r) throws Exception { if (n == 1) throw new java.io.IOException("late"); }
    }

    @JCStressTest @State @Outcome(expect = ACCEPTABLE)
    public static class Spins {
        volatile int n;
        @Actor public void one(Pair r) { while (true) n ^= 1; }
    }

    @JCStressTest @State @Outcome(expect = ACCEPTABLE)
    public static class Exits { @Actor public void one(Pair r) { System.exit(0); } }

    @JCStressTest @State @Outcome(expect = ACCEPTABLE)
    public static class Pooled {
        @Actor public void one(Pair r) throws Exception {
            ExecutorService pool = Executors.newSingleThreadExecutor();
            Future<?> first = pool.submit(() -> r.a = 1), second = pool.submit(() -> r.b = r.a);
            first.get();
            second.get();
        }
    }

    @JCStressTest @State @Outcome(expect = ACCEPTABLE)
    public static class Patient {
        final CountDownLatch done = new CountDownLatch(1);
        @Actor public void one() { done.countDown(); }
        @Actor public void two(Pair r) throws Exception { r.a = done.await(1, TimeUnit.HOURS) ? 1 : 0; }
    }

    @JCStressTest @State @Outcome(expect = ACCEPTABLE)
    public static class Wide {
        volatile int n;
        void add() { for (int i = 0; i < Integer.getInteger("rounds"); i++) n++; }
        @Actor public void one() { add(); }
        @Actor public void two() { add(); }
        @Actor public void three() { add(); }
        @Arbiter public void sum(Pair r) { r.a = n; }
    }

    @JCStressTest @State @Outcome(expect = FORBIDDEN)
    public static class WithMain extends Counters.Racy {
        public static void main(String[] arguments) { throw new IllegalStateException("main ran"); }
    }
}"""

ENDINGS = """
public class Endings {
    @Outcome(id = {"TERMINATED", "ERROR"}, expect = ACCEPTABLE) @Outcome(id = "STALE", expect = ACCEPTABLE_INTERESTING)
    public static class Lenient { volatile int n; }

    @JCStressTest(Mode.Termination) public static class Flag extends Lenient {
        @Actor public void spin() { while (n == 0) {} }
        @Signal public void set() { n = 1; }
    }
    @JCStressTest(Mode.Termination) public static class Pulse extends Lenient {
        @Actor public void spin() { while (n == 0) {} }
        @Signal public void set() { n = 1; n = 0; }
    }
    @JCStressTest(Mode.Termination) public static class Unheard extends Lenient {
        @Actor public void poll() throws Exception { while (n == 0) Thread.sleep(1); }
        @Signal public void set() throws Exception { Thread.sleep(5); }
    }
    @JCStressTest(Mode.Termination) public static class LostWakeUp extends Lenient {
        @Actor public synchronized void await() throws Exception { wait(); }
        @Signal public synchronized void wake() { notify(); }
    }
    @JCStressTest(Mode.Termination) public static class Interrupted extends Lenient {
        @Actor public void await() throws Exception { new CountDownLatch(1).await(); }
        @Signal public void wake(Thread actor) { actor.interrupt(); }
    }
    @JCStressTest(Mode.Termination) public static class StuckSignal extends Lenient {
        @Actor public void await() throws Exception { new CountDownLatch(1).await(); }
        @Signal public void wake(Thread actor) throws Exception { actor.join(); }
    }
    @JCStressTest(Mode.Termination) @Outcome(id = "TERMINATED", expect = ACCEPTABLE)
    public static class StrictPulse {
        volatile int n;
        @Actor public void spin() { while (n == 0) {} }
        @Signal public void set() { n = 1; n = 0; }
    }
    @JCStressTest(Mode.Termination) @Outcome(id = "TERMINATED", expect = ACCEPTABLE)
    public static class StrictWakeUp {
        @Actor public synchronized void await() throws Exception { wait(); }
        @Signal public synchronized void wake() { notify(); }
    }
}"""

MALFORMED = """
public class Malformed {
    @State public static class Cell {}
    @JCStressTest @State public static class NoActor {}
    @JCStressTest public static class NoState { @Actor public void a(Pair r) {} }
    @JCStressTest @State public static class NoResult { @Actor public void a() {} }
    @JCStressTest @State public static class TwoStates { @Actor public void a(Cell c, Pair r) {} }
    @JCStressTest @State public static class Parameter { @Actor public void a(int i, Pair r) {} }
    @JCStressTest @State public class Inner extends Counters.Racy {}
    @JCStressTest @State public static class TwoArbiters extends Counters.Racy {
        @Arbiter public void a() {}
        @Arbiter public void b() {}
    }
    @JCStressTest @State @Outcome(id = "[1", expect = ACCEPTABLE) public static class Id extends Counters.Racy {}
    @JCStressTest(Mode.Termination) public static class NoSignal { @Actor public void a() {} }
    @JCStressTest(Mode.Termination) public static class TwoActors {
        @Actor public void a() {}
        @Actor public void b() {}
        @Signal public void s() {}
    }
}"""


class Jcstress(CupperTest):
    @classmethod
    def setUpClass(cls):
        cls.annotations = compile(STAND_INS)
        programs = {"Counters": COUNTERS, "Shapes": SHAPES, "Endings": ENDINGS, "Malformed": MALFORMED}
        cls.classes = compile({f"{name}.java": IMPORTS + text for name, text in programs.items()},
                              class_path=[cls.annotations])

    def run_check(self, *words, status, class_path=None, env=None):
        return self.cupper("check", "-j", "1", "--memory-limit", "2G", "--json", "result.json", "-cp",
                           class_path or f"{self.classes}:{self.annotations}", *words, status=status, env=env)

    def check(self, *words, **settings):
        self.output = self.run_check(*words, **settings).stdout
        return json.loads((self.scratch / "result.json").read_text())

    def outcomes(self, *words, key="expect", **settings):
        self.result = self.check(*words, **settings)
        return {each["outcome"]: each[key] for each in self.result["outcomes"]}

    def assert_replays(self, error):
        self.cupper("replay", "--json", "again.json", error["replay"], status=1)
        again, = json.loads((self.scratch / "again.json").read_text())["errors"]
        self.assertEqual((again["kind"], again["message"]), (error["kind"], error["message"]))

    def test_forbidden_outcome_is_an_error_and_the_search_goes_on(self):
        for home in JDKS.values():
            with self.subTest(jdk=home.name):
                found = self.outcomes("--java-home", home, "Counters$Broken", status=1)
                self.assertEqual(found, {"1, 1": "FORBIDDEN", "1, 2": "ACCEPTABLE", "2, 1": "ACCEPTABLE"})
                error, = self.result["errors"]
                self.assertEqual((error["kind"], error["property"], error["message"], error["test"]),
                                 ("property", "forbidden outcome", "1, 1", "Counters$Broken"))
                self.assertIn("  FORBIDDEN    1, 1  Lost.\n  acceptable   1, 2  In turn.\n", self.output)
                self.assertRegex(self.output, r"two +Counters.java:\d+ .*reads .*\.n = 0")
                self.assert_replays(error)

    def test_unreached_interesting_outcome(self):
        self.assertEqual(set(self.outcomes("Counters$Locked", status=0)), {"1, 2", "2, 1"})
        self.assertIn("interesting, but not reached: 1, 1  Lost.", self.output)
        self.assertEqual(self.result["tests"][0]["declared"][1],
                         {"ids": ["1, 1"], "expect": "ACCEPTABLE_INTERESTING", "description": "Lost.",
                          "reached": False})

    def test_undeclared_and_unknown_outcomes_are_errors(self):
        self.assertEqual(self.outcomes("Counters$Undeclared", status=1),
                         {"1, 1": "FORBIDDEN", "1, 2": "ACCEPTABLE", "2, 1": "UNKNOWN"})
        self.assertEqual(sorted(error["message"] for error in self.result["errors"]), ["1, 1", "2, 1"])

    def test_targets_with_several_tests(self):
        expected = {"Counters$Broken": "error", "Counters$Locked": "ok", "Counters$Undeclared": "error"}
        source = self.write("Counters.java", IMPORTS + COUNTERS)
        folder = self.compile([source], class_path=[self.annotations])
        jar = shutil.move(shutil.make_archive(self.scratch / "tests", "zip", folder), self.scratch / "tests.jar")
        for target in (["Counters"], [source], [folder], [jar]):
            with self.subTest(target=target):
                class_path = None if target == ["Counters"] else self.annotations
                result = self.check("--junit-xml", "tests.xml", *target, status=1, class_path=class_path)
                self.assertEqual({test["name"]: test["verdict"] for test in result["tests"]}, expected)
                self.assertEqual({outcome["test"] for outcome in result["outcomes"]}, set(expected))
                self.assertEqual(ElementTree.parse(self.scratch / "tests.xml").find("testsuite").get("failures"), "2")

    def test_junit_beside_jcstress(self):
        class_path = f"{self.classes}:{self.annotations}:{JARS}/junit4.jar"
        self.assertEqual(len(self.outcomes("Counters$Locked", status=0, class_path=class_path)), 2)
        self.write("Both.java", IMPORTS + """public class Both { @org.junit.Test public void passes() {}
            @JCStressTest @State public static class Stress extends Counters.Racy {} }""")
        result = self.check("Both.java", status=3, class_path=class_path)
        self.assertEqual({test["name"]: test["verdict"] for test in result["tests"]},
                         {"Both#passes": "ok", "Both$Stress": "incomplete"})

    def test_main_wins(self):
        self.assertEqual(self.check("Shapes$WithMain", status=1)["errors"][0]["message"], "main ran")

    def test_shapes(self):
        for name, expected in {"Arbitrated": {"11, 0", "12, 0"}, "Overriding": {"7, 1"}, "Nul": {"<\\u0000>"},
                               "Pooled": {"1, 1"}}.items():
            with self.subTest(name):
                self.assertEqual(set(self.outcomes(f"Shapes${name}", status=0)), expected)

    def test_timeouts_come_last_by_default(self):
        self.assertEqual(set(self.outcomes("Shapes$Patient", status=0)), {"1, 0"})
        self.assertEqual(set(self.outcomes("--timeouts", "any", "Shapes$Patient", status=0)), {"0, 0", "1, 0"})

    def test_order_of_grading(self):
        self.assertEqual(self.outcomes("Shapes$Graded", key="description", status=0),
                         {"1, 1": "exact", "1, 2": "meta", "2, 1": "default"})

    def test_other_errors(self):
        self.assertEqual(set(self.outcomes("Shapes$Throws", status=1)), {"0, 0"})
        error, = self.result["errors"]
        self.assertEqual((error["exception"], error["message"]), ("java.io.IOException", "late"))
        self.assert_replays(error)
        self.assertEqual(self.check("Shapes$Spins", status=1)["errors"][0]["kind"], "hang")
        self.assertEqual(self.check("Endings$StuckSignal", status=1)["errors"][0]["kind"], "deadlock")

    def test_termination(self):
        for name, expected in {"Flag": {"TERMINATED"}, "Pulse": {"TERMINATED", "STALE"}, "Unheard": {"STALE"},
                               "LostWakeUp": {"TERMINATED", "STALE"}, "Interrupted": {"ERROR"}}.items():
            with self.subTest(name):
                self.assertEqual(set(self.outcomes(f"Endings${name}", status=0)), expected)

    def test_forbidden_stale(self):
        for name, kind in {"StrictPulse": "hang", "StrictWakeUp": "deadlock"}.items():
            with self.subTest(name):
                self.assertEqual(self.outcomes(f"Endings${name}", status=1),
                                 {"TERMINATED": "ACCEPTABLE", "STALE": "FORBIDDEN"})
                self.assertEqual({error["kind"] for error in self.result["errors"]}, {kind})
                self.assert_replays(self.result["errors"][0])

    def test_incomplete(self):
        self.assertIn("time limit", self.check("-Drounds=200", "--time-limit", "1", "Shapes$Wide", status=3)["reason"])
        self.assertIn("before the test has an outcome", self.check("Shapes$Exits", status=3)["reason"])
        self.assertIn("STALE", self.check("--allow", "hang", "Endings$Pulse", status=3)["reason"])

    def test_workers_gather_all_outcomes(self):
        found = self.outcomes("-j", "2", "-Drounds=4", "Shapes$Wide", status=0)
        self.assertEqual(set(found), {f"{total}, 0" for total in range(2, 13)})
        self.assertGreater(self.result["statistics"]["transitions"], 60000, "too small for a second worker to start")

    def test_malformed_tests(self):
        for name, reason in {"NoActor": "no @Actor", "NoState": "is a @State", "NoResult": "takes a @Result",
                             "TwoStates": "more than one @State", "Parameter": "parameter of type int of a",
                             "Inner": "is not static", "TwoArbiters": "more than one @Arbiter",
                             "Id": '"[1" is no regular expression', "NoSignal": "needs a @Signal",
                             "TwoActors": "only one @Actor"}.items():
            with self.subTest(name):
                message = self.run_check(f"Malformed${name}", status=2).stderr
                self.assertIn(f"Malformed${name}", message)
                self.assertIn(reason, message)

    def test_bad_usage(self):
        self.assertIn("not jcstress tests", self.run_check("--checkpoint", "saved", "Counters", status=2).stderr)
        self.assertIn("only further tests may follow", self.run_check("Counters", "more", status=2).stderr)
        self.assertIn("annotations are not on the class path",
                      self.run_check("Counters$Locked", status=2, class_path=self.classes).stderr)
