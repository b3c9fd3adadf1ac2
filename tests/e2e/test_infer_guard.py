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
        java.lang.reflect.Field level = Class.forName(args[0]).getDeclaredField(args[1]);
        level.setAccessible(true);
        level.setInt(gauge, -5);
        gauge.magnitude();
    }
}"""

# The contracts take the `toString` that a concatenation calls to be pure.
CHATTY = """
public class Chatty {
    static class Counting {
        int asked;
        @Override public String toString() { return "n" + asked++; }
    }
    static String label(Object item, boolean isPlain) { return isPlain ? "plain" : "<" + item + ">"; }
    public static void main(String[] args) {
        label(null, true);
        label(new Counting(), false);
    }
}"""

# A list that breaks the promises of its interface: it adds nothing, and reading it changes it.
LEAKY = """
import java.util.*;
public class Leaky {
    static class Sieve extends AbstractList<String> {
        int reads;
        @Override public boolean add(String item) { return true; }
        @Override public String get(int index) { throw new IndexOutOfBoundsException(); }
        @Override public int size() { return reads++ / 1000; }
    }
    static int grown(List<String> list) { list.add("x"); return list.size(); }
    static int sizeOf(List<String> list) { return list.size(); }
    public static void main(String[] args) {
        grown(new ArrayList<>());
        sizeOf(new ArrayList<>());
        grown(new Sieve());
        sizeOf(new Sieve());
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
        guard = self.infer("Tampered", TAMPERED, "Tampered$Gauge", "level")
        self.assertEqual(guard["dropped"], 1)
        self.assertIn("level=-5", guard["contradictions"][0])
        self.assertNotIn("this.level >= 0", self.invariants())
        self.assertIn("this.marks != null", self.invariants())
        self.assertNotIn("invariant level", self.done.stdout)
        self.assertIn("1 clause was dropped", self.done.stdout)
        self.assertIn("-this.level", json.dumps(self.method("magnitude")["cases"]))
        self.assertEqual((guard["unchecked"], guard["paths_unchecked"]), (0, 0))

    def test_a_false_case_leaves_a_gap(self):
        self.infer("Chatty", CHATTY)
        label = self.method("label")
        self.assertFalse(label["pure"])
        self.assertEqual([case["when"] for case in label["cases"] if not case["calls"]], ["isPlain"])
        if "a recorded call contradicts it" in label["gaps"] or not any(case["calls"] for case in label["cases"]):
            self.assertEqual((label["requires"], label["uncovered"]), ("isPlain", "!isPlain"))
            self.assertIn("// no case for !isPlain: a recorded call contradicts it\n", self.done.stdout)

    def test_nothing_is_claimed_that_a_list_which_breaks_its_promises_refutes(self):
        self.infer("Leaky", LEAKY)
        self.assertFalse(self.method("sizeOf")["pure"])
        for name in ("grown", "sizeOf"):
            self.assertEqual([case for case in self.method(name)["cases"] if not case["calls"]], [], name)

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
