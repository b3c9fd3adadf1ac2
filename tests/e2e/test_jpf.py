"""JPF's files, keys, listeners and report, as someone coming from JPF meets them."""
import re

from support import API_JAR, BUILD, CUPPER, JARS, JDK, QUICK_JVM, ROOT, CupperTest

PROGRAMS = {"Racer.java": (ROOT / "examples/racer/Racer.java").read_text(), "Cases.java": """
import gov.nasa.jpf.annotation.*;
import gov.nasa.jpf.vm.Verify;

public class Cases {
    static double speed;
    static int gear = 3;
    @FilterField static int rounds;
    @FilterField(condition = "counts", invert = true) static int laps;

    @JPFConfig({"listener=.listener.AssertionProperty", "greeting=annotated"})
    static class Configured {
        public static void main(String[] args) throws Exception { Cases.main(args); }
    }

    static int flipped(long before, @BitFlip(2) byte bits) { return bits & 0xff; }

    static class Point { int x; long[] path; String name; Point next; }

    static int sign(int x) {
        if (x < 0)
            return -1;
        return 1;
    }

    static void unused() {}

    static void recurse(int depth) { if (depth > 0) recurse(depth - 1); }

    static void lockBoth(Object first, Object second) {
        synchronized (first) {
            synchronized (second) {}
        }
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "echo" -> System.out.println("got " + String.join("|", args) + " " + Verify.getProperty("greeting"));
            case "int" -> System.out.println("value " + Verify.getInt("n"));
            case "double" -> System.out.println("value " + Verify.getDouble("n"));
            case "json" -> {
                Point point = Verify.createFromJSON(Point.class,
                        "{'x': IntSet(1, 2), 'path': [3, IntInterval(4, 5)], 'next': {'name': 'a\\\\'b'}}");
                System.out.println("value " + point.x + point.path[1] + point.next.name);
            }
            case "random" -> System.out.println("value " + new java.util.Random(7).nextInt(3));
            case "unseeded" -> System.out.println("value " + new java.util.Random().nextInt(3));
            case "paths" -> {
                System.out.println("first " + (gear = Verify.getInt(1, 2)));
                if (Verify.getBoolean()) Verify.printPathOutput("end");
            }
            case "errors" -> { int n = Verify.getInt(0, 2); assert n == 0 : n; }
            case "count" -> { for (int i = 0; i < 50; i++) Verify.getBoolean(); }
            case "sign" -> sign(Verify.getInt(1, 2));
            case "range" -> { int gear = sign(1) + Verify.getInt(0, 5); speed = gear * 1.5; }
            case "caught" -> { try { assert args.length == 0 : "hidden"; } catch (AssertionError swallowed) {} }
            case "divide" -> { try { sign(1 / (args.length - 1)); } catch (ArithmeticException swallowed) {} }
            case "wrap" -> sign(args.length - 2 - Integer.MIN_VALUE + Verify.getInt(0, 1));
            case "deep" -> recurse(100);
            case "slow" -> { long start = System.currentTimeMillis(); assert System.currentTimeMillis() - start < 5000; }
            case "deadlock" -> {
                Object left = new Object(), right = new Object();
                new Thread(() -> lockBoth(left, right)).start();
                lockBoth(right, left);
            }
            case "counted" -> { Verify.getInt(0, 5); assert Verify.incrementCounter(0) < 4 : "the fourth path"; }
            case "rounds" -> { while (Verify.getBoolean(false)) { rounds++; laps++; } }
            case "lost" -> {
                Thread other = new Thread(() -> rounds++);
                other.start();
                rounds++;
                other.join();
                assert rounds == 2;
            }
            case "configured" -> new Configured();
            case "gear" -> System.out.println("value " + (gear + sign(1)));
            case "flip" -> System.out.println("value " + flipped(7, (byte) 0));
            case "idle" -> { for (long i = 0; ; i++) speed = i; }
            case "point" -> new Point() {};
            case "handled" -> {
                Thread other = new Thread(() -> sign(1 / (args.length - 1)));
                other.setUncaughtExceptionHandler((thread, failure) -> { assert Verify.getProperty("strict") == null; });
                other.start();
            }
            default -> throw new IllegalArgumentException();
        }
    }
}
"""}
RACER = "target = Racer\nclasspath = absent;classes\nlistener = .listener.PreciseRaceDetector\n"


class JpfTest(CupperTest):
    def setUp(self):
        super().setUp()
        self.compile(PROGRAMS)

    def jpf(self, *words, status, **settings):
        return self.execute(BUILD / "jpf", *words, status=status, env={"HOME": self.scratch}, **settings)

    def case(self, name, *keys, status):
        return self.jpf("+classpath=classes", *(f"+{key}" for key in keys), "Cases", name, status=status)

    def values(self, name, *keys):
        done = self.case(name, *keys, status=0)
        self.assertEqual(done.stderr, "")
        return re.findall(r"^value (.*)", done.stdout, re.M)


class Files(JpfTest):
    def test_report_has_jpfs_layout(self):
        self.write("Racer.jpf", RACER + f"sourcepath = {ROOT}/examples/racer\nreport.console.property_violation=error,trace")
        report = self.jpf("Racer.jpf", status=1).stdout
        self.assertEqual(re.findall(r"^={54} ([^:\n]*)", report, re.M), [
            "system under test", "search started", "error 1", "trace #1", "results", "statistics", "search finished"])
        self.assertRegex(report, r'error #1: gov.nasa.jpf.listener.PreciseRaceDetector "race for field Racer@')
        self.assertRegex(report, r"(?m)^-{54} transition #1 thread: \d")
        self.assertRegex(report, r"(?m)^  Racer.java:\d+ +: .*start\(\)")

    def test_output_is_not_repeated_and_the_division_is_found(self):
        self.write("Racer.jpf", "target = Racer\nclasspath = classes\n")
        report = self.jpf("Racer.jpf", status=1).stdout
        self.assertRegex(report, r"search started.*\n(10\n){1,2}\n")
        self.assertRegex(report, r"/ by zero(?s:.*)name:main.*\n  call stack:\n\tat Racer.main")

    def test_files_saved_on_windows(self):
        loose = RACER.replace(" = ", " \t=  ").replace("\n", "  \r\n\r\n").replace("classes", ".\\\\classes")
        for content in (b"\xef\xbb\xbf" + loose.encode(), loose.encode("utf-16")):
            self.write("Racer.JPF", content)
            self.assertIn("race for field", self.jpf("Racer.JPF", status=1).stdout)
        self.assertIn("does not end in", self.cupper("check", self.write("Racer.jpf.txt", RACER), status=2).stderr)

    def test_include_depth(self):
        for depth in range(33):
            self.write(f"{depth}.jpf", f"@include={depth - 1}.jpf" if depth else RACER)
        self.jpf("31.jpf", status=1)
        self.assertIn("nest more than 32 deep", self.jpf("32.jpf", status=2).stderr)

    def test_includes_that_multiply_are_refused(self):
        for depth in range(30):
            self.write(f"{depth}.jpf", f"@include={depth - 1}.jpf\n" * 2 if depth else RACER)
        self.assertIn("more than 1000 files", self.jpf("29.jpf", status=2, timeout=20).stderr)

    def test_later_layers_win(self):
        self.write(".jpf/site.properties", "greeting = site\n")
        self.write("jpf.properties", "mine = ${config_path}\nmine.classpath = classes\ngreeting += ,project\n")
        self.write("sub/Echo.jpf", "target = Cases\ntarget.args = echo,a b;c`,d\ngreeting += ,file\n")
        done = self.jpf("+greeting+=,line", "Echo.jpf", "ignored", cwd=self.scratch / "sub", status=0)
        self.assertIn("got echo|a b|c,d site,project,file,line\n", done.stdout)

    def test_options_join_paths_and_beat_keys(self):
        self.write("Count.jpf", "target = Cases\ntarget.args = count\nclasspath = classes\nsearch.depth_limit = 5\n")
        self.jpf("-cp", "elsewhere", "Count.jpf", status=3)
        self.jpf("--depth-limit", "99", "Count.jpf", status=0)

    def test_what_is_not_honoured_is_named(self):
        warnings = self.case("echo", "vm.gc=false", "listener=.listener.HeapTracker", status=0).stderr
        self.assertIn("vm.gc is not honoured", warnings)
        self.assertIn("HeapTracker", warnings)
        for key, message in {"listener=com.example.Mine": "docs/plugins.md", "vm.process_finalizers": "finalizers",
                             "search.properties=.vm.NotDeadlockedProperty": "always checks",
                             "search.depth_limit=many": "whole number", "search.class=my.Search": "my.Search"}.items():
            with self.subTest(key):
                self.assertIn(message, self.case("echo", key, status=2).stderr)
        done = self.cupper("run", "+classpath=classes", "+listener=.listener.ExecTracker", "Cases", "echo", status=0)
        self.assertIn("runs no listeners", done.stderr)
        self.assertIn("absent.jpf", self.jpf("absent.jpf", status=2).stderr)


class Search(JpfTest):
    def test_a_cut_search_does_not_say_no_errors(self):
        for keys in (["search.depth_limit=5"], ["listener=.listener.BudgetChecker", "budget.max_state=10"]):
            report = self.case("count", *keys, status=3).stdout
            self.assertIn("search incomplete", report)
            self.assertNotIn("no errors detected", report)
        self.assertIn("no errors detected", self.case("count", status=0).stdout)

    def test_search_classes_and_multiple_errors(self):
        for name in ("DFSearch", "heuristic.BFSHeuristic", "heuristic.MostBlocked", "heuristic.RandomHeuristic"):
            report = self.case("errors", f"search.class=.search.{name}", "search.multiple_errors", status=1).stdout
            self.assertEqual(sorted(re.findall(r'error #\d.*AssertionError: (\d)', report)), ["1", "2"])
        self.case("sign", "search.class=.search.RandomSearch", status=3)

    def test_generators(self):
        self.assertEqual(self.values("int", "n.class=.vm.choice.IntIntervalGenerator", "n.min=1", "n.max=7", "n.delta=-3"),
                         ["7", "4", "1"])
        self.assertEqual(self.values("int", "n.class=.vm.choice.IntChoiceFromSet", "n.values=5,-2,5"), ["5", "-2"])
        self.assertEqual(self.values("double", "n.class=.vm.choice.DoubleThresholdGenerator", "n.low=1", "n.threshold=2.5",
                                     "n.high=4"), ["1.0", "2.5", "4.0"])
        self.assertEqual(self.values("json"), ["14a'b", "15a'b", "24a'b", "25a'b"])
        self.assertIn("n.class", self.case("int", "n.class=my.Generator", status=3).stdout)

    def test_random(self):
        self.assertEqual(self.values("random"), ["1"])
        self.assertEqual(self.values("random", "cg.enumerate_random"), ["0", "1", "2"])
        self.assertIn("cg.enumerate_random is off", self.case("unseeded", status=3).stdout)

    def test_an_error_that_depends_on_other_paths_replays(self):
        self.assertIn("the fourth path", self.case("counted", status=1).stdout)
        self.assertIn("the fourth path", self.cupper("replay", "cupper-out/error-1.replay", status=1).stdout)

    def test_handlers_of_uncaught_exceptions(self):
        self.case("handled", status=0)
        self.assertIn("AssertionError", self.case("handled", "strict", status=1).stdout)
        self.assertIn("/ by zero", self.case("handled", "vm.ignore_uncaught_handler", status=1).stdout)
        self.assertIn("/ by zero", self.cupper("check", "-cp", "classes", "Cases", "handled", status=1).stdout)

    def test_races_are_chosen_by_method(self):
        for key, found in {"include=Cases.*": "race for", "include=*.rounds": "AssertionError",
                           "exclude=Cases.main": "AssertionError"}.items():
            report = self.case("lost", "listener=.listener.PreciseRaceDetector", f"race.{key}", status=1).stdout
            self.assertIn(found, report)

    def test_filtered_fields_are_scheduled_but_not_matched(self):
        self.case("rounds", "search.depth_limit=20", status=0)
        self.case("rounds", "search.depth_limit=20", "counts", status=3)
        self.assertIn("AssertionError", self.case("lost", status=1).stdout)

    def test_settings_in_an_annotation(self):
        self.assertIn("got echo annotated", self.jpf("+classpath=classes", "Cases$Configured", "echo", status=0).stdout)
        self.jpf("+classpath=classes", "Cases$Configured", "caught", status=1)
        self.assertIn("@JPFConfig on Cases$Configured", self.case("configured", status=3).stdout)

    def test_path_output(self):
        report = self.case("paths", "vm.path_output", "vm.tree_output=false", status=0).stdout
        self.assertEqual(re.findall(r"output at: end\n([^~]*)~", report), ["first 1\n", "first 2\n"])


class Listeners(JpfTest):
    def listen(self, name, listener, *keys, status):
        done = self.case(name, f"listener=.listener.{listener}", *keys, status=status)
        self.assertEqual(done.stderr, "")
        return done.stdout

    def test_trackers(self):
        self.assertEqual(len(re.findall(r"(?m)^0: +Cases.sign\(I\)I$", self.listen("sign", "MethodTracker", status=0))), 2)
        self.assertEqual(len(re.findall(r"0 : \[0001\] ifge", self.listen("sign", "ExecTracker", status=0))), 2)
        self.assertIn("backtrack", self.listen("sign", "StateTracker", status=0))
        self.assertIn("thread 0, getInt 2/3 at Cases.main", self.listen("errors", "ChoiceTracker", status=1))

    def test_deadlock_analyzer(self):
        self.assertEqual(len(re.findall(r"L:Object@\d+ .*Cases.lockBoth", self.listen("deadlock", "DeadlockAnalyzer", status=1))), 2)

    def test_coverage(self):
        table = self.listen("sign", "CoverageAnalyzer", "coverage.include=Cases", "coverage.show_methods", status=0)
        self.assertRegex(table, r"0.67 \(2/3\) +0.50 \(1/2\) +1.00 \(1/1\) +sign\(int\)")
        self.assertRegex(table, r"0.00 \(0/1\) +- +0.00 \(0/1\) +unused\(\)")

    def test_state_graph(self):
        self.listen("errors", "SimpleDot", "dot.file=graph.dot", status=1)
        graph = (self.scratch / "graph.dot").read_text()
        self.assertEqual(re.findall(r'label="(T0 getInt.*?)"', graph), ["T0 getInt #0", "T0 getInt #1"])
        self.assertEqual(graph.count("color=red"), 1)

    def test_ranges(self):
        variable = ["range.vars=g", "range.g.var=*.main(java.lang.String[]):gear"]
        self.listen("range", "NumericValueChecker", *variable, "range.g.max=6", status=0)
        self.assertIn("local variable gear out of range: 6 > 5",
                      self.listen("range", "NumericValueChecker", *variable, "range.g.max=5", status=1))
        self.assertIn("field Cases.speed out of range: 1.500000 < 2.000000", self.listen(
            "range", "NumericValueChecker", "range.fields=s", "range.s.field=Cases.speed", "range.s.min=2", status=1))
        self.cupper("replay", "cupper-out/error-1.replay", status=1)

    def test_overflow(self):
        self.case("wrap", status=0)
        self.assertIn("int overflow in iadd", self.case("wrap", "vm.insn_factory.class=.numeric.NumericInstructionFactory",
                                                        status=1).stdout)
        self.assertIn("int overflow", self.cupper("replay", "cupper-out/error-1.replay", status=1).stdout)

    def test_exceptions(self):
        self.case("caught", status=0)
        self.assertIn('failed assertion: "hidden"', self.listen("caught", "AssertionProperty", status=1))
        self.assertIn("/ by zero", self.case("divide", "vm.halt_on_throw=*.Arithmetic*", status=1).stdout)
        self.case("divide", "vm.halt_on_throw=*.NullPointerException", status=0)
        self.case("errors", "vm.disable_assertions=Cases", status=0)
        self.case("errors", "vm.disable_assertions=Other", status=1)
        self.assertIn("StackOverflowError", self.listen("deep", "StackDepthChecker", status=1))
        self.listen("deep", "StackDepthChecker", "sdc.max_stack_depth=200", status=0)
        self.assertIn("IOException: full", self.listen(
            "sign", "ExceptionInjector", 'ei.exception=java.io.IOException("full")@Cases.sign(int)', status=1))
        self.assertIn("AssertionError", self.listen("slow", "StopWatchFuzzer", status=1))

    def test_injections(self):
        self.listen("sign", "ExceptionInjector", "ei.exception=java.lang.Error@Cases.sign(int):1", status=0)
        self.listen("sign", "ExceptionInjector", "ei.exception=java.lang.Error@Cases.sign(int):2", status=1)
        self.listen("point", "OOMEInjector", "oome.types=*Point", status=0)
        self.assertIn("OutOfMemoryError", self.listen("point", "OOMEInjector", "oome.types=*Point+", status=1))

    def test_perturbations(self):
        keys = ["listener=.listener.Perturbator", "perturb.p.class=.perturb.IntOverUnder", "perturb.p.delta=10"]
        self.assertEqual(self.values("gear", *keys, "perturb.fields=p", "perturb.p.field=Cases.gear"), ["14", "4", "-6"])
        keys += ["perturb.returns=p", "perturb.p.method=Cases.sign(int)"]
        self.assertEqual(self.values("gear", *keys), ["14", "4", "-6"])
        self.assertEqual(self.values("gear", *keys, "perturb.p.location=Cases.java:1"), ["4"])
        self.assertEqual(sorted(map(int, self.values("flip", "listener=.listener.BitFlipListener"))),
                         [byte for byte in range(256) if bin(byte).count("1") == 2])

    def test_pruned_loop(self):
        self.assertIn("IdleFilter pruned the loop at Cases.main", self.listen("idle", "IdleFilter", "idle.action=prune", status=3))

    def test_stored_trace(self):
        self.listen("errors", "TraceStorer", "trace.file=kept", status=1)
        report = self.listen("errors", "ChoiceSelector,.listener.MethodTracker", "choice.use_trace=kept", status=1)
        self.assertIn("AssertionError: 1", report)
        self.assertIn("AssertionError.<init>", report)


SELF_CHECKING = {"SelfTest.java": """
import gov.nasa.jpf.util.test.TestJPF;
import gov.nasa.jpf.vm.Verify;
import org.junit.Test;

public class SelfTest extends TestJPF {
    @Test public void counts() {
        if (!isJPFRun()) Verify.setCounter(0, 10);
        if (verifyNoPropertyViolation()) {
            Verify.getInt(1, 4);
            Verify.incrementCounter(0);
        }
        if (!isJPFRun()) assertEquals(4, Verify.getCounter(0));
    }

    @Test public void throwsAsExpected() {
        if (verifyUnhandledExceptionDetails("java.lang.IllegalStateException", "a \\"b\\"\\n", "+cg.enumerate_random")) {
            if (new java.util.Random(1).nextInt(9) == 8) throw new IllegalStateException("a \\"b\\"\\n");
        }
    }

    @Test public synchronized void deadlocks() throws Exception { if (verifyDeadlock()) wait(); }

    @Test public void wronglyExpectsNothing() { if (verifyNoPropertyViolation()) assert Verify.getBoolean(); }

    @Test public void wronglyExpectsAnError() { if (verifyAssertionError()) Verify.getBoolean(); }

    @Test public void wronglyCannotFinish() { if (verifyNoPropertyViolation()) Verify.getObject("any"); }
}
"""}


class SelfChecking(CupperTest):
    def test_junit_runs_cupper(self):
        jars = [JARS / "junit4.jar", JARS / "hamcrest.jar"]
        class_path = ":".join(map(str, [self.compile(SELF_CHECKING, class_path=jars), API_JAR, *jars]))
        done = self.execute(JDK / "bin/java", *QUICK_JVM, "-cp", class_path, "org.junit.runner.JUnitCore", "SelfTest",
                            env={"CUPPER": CUPPER}, status=1)
        self.assertIn("Tests run: 6,", done.stdout)
        self.assertEqual(sorted(re.findall(r"(?m)^\d\) (\w+)\(SelfTest", done.stdout)),
                         ["wronglyCannotFinish", "wronglyExpectsAnError", "wronglyExpectsNothing"])

    def test_verify_is_harmless_on_java(self):
        classes = self.compile(PROGRAMS)
        done = self.execute(JDK / "bin/java", *QUICK_JVM, "-cp", f"{classes}:{API_JAR}", "Cases", "json", status=0)
        self.assertRegex(done.stdout, r"^value [12][45]a'b\n$")
