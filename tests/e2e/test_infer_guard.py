"""The last guard of `cupper infer`: clauses that the tests' own calls contradict are dropped, and no others."""
import json

from support import ROOT, CupperTest

TAMPERED = """
public class Tampered {
    static class Gauge {
        private int level;
        private final int[] marks = new int[2];
        void set(int wanted) { if (wanted >= 0) level = wanted; }
        int magnitude() { return level < 0 ? -level : level; }
        int width() { return marks.length; }
    }
    public static void main(String[] args) throws Exception {
        Gauge gauge = new Gauge();
        for (int i = 0; i < 300; i++) { gauge.set(i); gauge.magnitude(); }
        gauge.width();
        if (args.length == 0) return;
        java.lang.reflect.Field level = (java.lang.reflect.Field) Class.class.getMethod(args[2], String.class)
                .invoke(Class.forName(args[0]), args[1]);
        level.setAccessible(true);
        level.setInt(gauge, -5);
        gauge.magnitude();
    }
}"""

# A list that breaks the promises of its interface: it adds nothing, and reading it changes it. Its class is made at run
# time, so no reading of the class path can tell.
LEAKY = """
import java.lang.reflect.*;
import java.util.*;
public class Leaky {
    static int reads;
    static int grown(List<String> list, boolean isDry) {
        if (isDry) return -1;
        list.add("x");
        return list.size();
    }
    static int sizeOf(List<String> list) { return list.size(); }
    @SuppressWarnings("unchecked")
    public static void main(String[] args) {
        List<String> sieve = (List<String>) Proxy.newProxyInstance(Leaky.class.getClassLoader(), new Class<?>[] {List.class},
                (self, method, arguments) -> method.getName().equals("size") ? (Object) (reads++ / 1000) : (Object) true);
        grown(null, true);
        grown(new ArrayList<>(), false);
        sizeOf(new ArrayList<>());
        if (args.length == 0) return;
        grown(sieve, false);
        sizeOf(sieve);
    }
}"""

UNSETTLED = """
public class Unsettled {
    static class Pair {
        private int low, high;
        public int gap() { return high - low; }
        public void shift(int to) { low = to; gap(); high = to; }
    }
    static class Counter {
        private int count;
        void add(int step) { if (step > 0) count += step; }
        int count() { return count; }
    }
    static class Shared {
        private int value;
        synchronized int swap(int next, Runnable meanwhile) { int old = value; value = next; return old; }
        int slowRead() throws InterruptedException { int seen = value; Thread.sleep(2); return seen; }
    }
    static class Registry { static int entries; static int size() { return entries + Late.ZERO; } }
    static class Late { static final int ZERO = Registry.entries++ * 0; }
    public static void main(String[] args) throws Exception {
        Pair pair = new Pair();
        pair.shift(5);
        pair.gap();
        Counter counter = new Counter();
        counter.add(Integer.MAX_VALUE);
        counter.add(2);
        counter.count();
        Shared shared = new Shared();
        Thread other = new Thread(() -> { for (int i = 0; i < 50; i++) { shared.swap(i, null); Thread.yield(); } });
        other.start();
        shared.slowRead();
        other.join();
    }
}"""

NOISY = """
import java.nio.file.*;
public class Noisy {
    static int twice(int x) { return 2 * x; }
    public static void main(String[] args) throws Exception {
        System.err.println("read " + twice(System.in.read()));
        Files.writeString(Path.of("left.txt"), "x");
    }
}"""


class Guard(CupperTest):
    def infer(self, name, source, *words, **settings):
        classes = self.compile({f"{name}.java": source})
        self.done = self.cupper("infer", "-cp", classes, "--json", "result.json", name, *words, status=0, **settings)
        self.result = json.loads((self.scratch / "result.json").read_text())
        return self.result["guard"]

    def method(self, name):
        (found,) = [method for method in self.result["methods"] if method["name"] == name]
        return found

    def invariants(self):
        return [invariant for owner in self.result["classes"] for invariant in owner["invariants"]]

    def test_an_invariant_that_reflection_breaks_is_dropped_and_no_case_assumes_it(self):
        self.assertEqual(self.infer("Tampered", TAMPERED)["dropped"], 0)
        self.assertIn("this.level >= 0", self.invariants())
        self.assertEqual([case["result"] for case in self.method("magnitude")["cases"]], ["this.level"])
        guard = self.infer("Tampered", TAMPERED, "Tampered$Gauge", "level", "getDeclaredField")
        self.assertEqual(guard["dropped"], 1)
        self.assertIn("level=-5", guard["contradictions"][0])
        self.assertNotIn("this.level >= 0", self.invariants())
        self.assertIn("this.marks != null", self.invariants())
        self.assertNotIn("invariant level", self.done.stdout)
        self.assertIn("1 clause was dropped", self.done.stdout)
        self.assertIn("-this.level", json.dumps(self.method("magnitude")["cases"]))
        self.assertEqual((guard["unchecked"], guard["paths_unchecked"]), (0, 0))

    def test_what_a_list_that_breaks_its_promises_refutes_leaves_a_gap(self):
        self.assertEqual(self.infer("Leaky", LEAKY)["dropped"], 0)
        self.assertTrue(self.method("sizeOf")["pure"])
        self.assertEqual(len(self.method("grown")["cases"]), 2)
        self.infer("Leaky", LEAKY, "leak")
        self.assertFalse(self.method("sizeOf")["pure"])
        grown = self.method("grown")
        self.assertEqual([case["when"] for case in grown["cases"]], ["isDry"])
        self.assertEqual((grown["requires"], grown["uncovered"]), ("isDry", "!isDry"))
        self.assertRegex(self.done.stdout, "// no case for !isDry: .*a recorded call contradicts it\n")

    def test_true_clauses_stay_in_the_middle_of_a_change_after_an_overflow_and_among_threads(self):
        guard = self.infer("Unsettled", UNSETTLED)
        self.assertEqual(guard["contradictions"], [])
        self.assertIn("count >= 0  // until a sum overflows", self.done.stdout)
        self.assertGreater(guard["checked"], 10)

    def test_the_tests_have_their_effects_once(self):
        guard = self.infer("Noisy", NOISY, input="A")
        self.assertEqual(self.done.stderr, "read 130\n")
        self.assertFalse((self.scratch / "left.txt").exists())
        self.assertEqual((guard["paths"], guard["unchecked"]), (1, 0))

    def test_every_kind_of_expression_in_the_examples_is_evaluated(self):
        for name in ("Numbers", "Stack"):
            guard = self.infer(name, (ROOT / f"examples/contracts/{name}.java").read_text())
            self.assertEqual([guard[key] for key in ("contradictions", "obstacles", "unchecked", "paths_unchecked")],
                             [[], [], 0, 0], name)
