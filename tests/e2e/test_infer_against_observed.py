"""`cupper infer --against` where contracts leave the outcome open: the tests' own calls are compared."""
import json
import shutil

from support import CupperTest

# No contract follows these loops to their end.
MILL = """
import java.util.*;
public class Mill {
    enum Grade { FINE, COARSE }
    static class Sack { private int weight; private String label; private Grade grade; private List<Integer> parts; }
    static int bias;
    static final long START = System.nanoTime();
    final List<Integer> log = new ArrayList<>();
    public static int steps(int n) { int s = 0; while (n > 1) { n = n % 2 == 0 ? n / 2 : 3 * n + 1; s++; } return s; }
    public void grind(int n) { for (; n > 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) log.add(n); }
    public static int strict(int n) {
        for (; n > 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) if (n == 16) throw new IllegalStateException("at " + n);
        return n;
    }
    static Sack fill(int n) {
        Sack sack = new Sack();
        sack.parts = new ArrayList<>();
        for (; n > 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) { sack.weight += n; sack.parts.add(n); }
        sack.label = "flour";
        sack.grade = Grade.FINE;
        return sack;
    }
    static Sealed seal(int n) { int[] all = new int[20]; all[1] = 0; return Sealed.of(all, n); }
    static long timed(int n) { long t = System.nanoTime(); for (; n > 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) t++; return t; }
    static long since(int n) { long t = START; for (; n > 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) t++; return t; }
    static long biased(int n) { long t = bias; for (; n > 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) t++; return t; }
    static long hashed(int n) { long t = new Object().hashCode(); for (; n > 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) t++; return t; }
    static double drawn(int n) { double t = Math.random(); for (; n > 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) t++; return t; }
    public static void main(String[] args) {
        bias = 1;
        for (int n = 1; n < 400; n++) steps(n);
        new Mill().grind(6);
        try { strict(5); } catch (RuntimeException expected) { }
        fill(3); seal(3); timed(3); since(3); biased(3); hashed(3); drawn(3);
    }
}
class Sealed {
    private int[] content;
    private int size;
    static Sealed of(int[] content, int size) { Sealed made = new Sealed(); made.content = content; made.size = size; return made; }
    int size() { return size; }
}"""


class Observed(CupperTest):
    old = None

    def infer(self, source, *options, status):
        shutil.rmtree(self.scratch / "classes", ignore_errors=True)
        self.report = self.cupper("infer", "-cp", self.compile({"Mill.java": source}), "--json", "new.json", *options, "Mill",
                                  status=status).stdout
        return json.loads((self.scratch / "new.json").read_text())

    def setUp(self):
        super().setUp()
        Observed.old = Observed.old or self.infer(MILL, status=0)
        # Short runs of the loops do get cases, which would find some changes first, and take long to try.
        methods = [{**method, "cases": [], "duty": "true"} if "observations" in method or method["gaps"] else method
                   for method in Observed.old["methods"]]
        self.write("old.json", json.dumps({**Observed.old, "methods": methods}))

    def changes(self, edits, status):
        source = MILL
        for old, new in edits.items():
            self.assertIn(old, source)
            source = source.replace(old, new)
        changed = self.infer(source, "--against", "old.json", status=status)["against"]["changed"]
        return {entry["method"].split("#")[1].split("(")[0]: (entry["old"], entry["new"]) for entry in changed}

    def test_observations_are_few_and_only_of_what_the_input_decides(self):
        counts = {method["name"]: len(method.get("observations", [])) for method in Observed.old["methods"]}
        self.assertTrue(2 < counts["steps"] <= 12, counts)
        self.assertEqual([counts[name] for name in ("timed", "hashed", "drawn", "biased")], [0, 0, 0, 1])

    def test_a_field_that_the_contract_cannot_name_is_compared(self):
        self.assertEqual(self.changes({"all[1] = 0": "all[1] = 1"}, 1),
                         {"seal": ("afterwards \\result.content[1] is 0", "afterwards \\result.content[1] is 1")})

    def test_results_state_and_exceptions_are_compared(self):
        found = self.changes({"s++;": "s += n == 5 ? 2 : 1;", "log.add(n)": "log.add(n == 8 ? 9 : n)", "n == 16": "n == 17",
                              "sack.weight += n": "sack.weight += n / 2"}, status=1)
        self.assertEqual(found, {
            "steps": ("returns 7", "returns 8"), "grind": ("afterwards this.log[5] is 8", "afterwards this.log[5] is 9"),
            "strict": ("throws java.lang.IllegalStateException", "returns"),
            "fill": ("afterwards \\result.weight is 48", "afterwards \\result.weight is 23")})
        self.assertIn("changed: Mill#steps(int)\n  input:  // a call that the tests make, with n = 3\n", self.report)

    def test_refactorings_and_what_lies_outside_a_call_raise_no_alarm(self):
        edits = {"n % 2 == 0 ? n / 2 : 3 * n + 1": "(n & 1) == 1 ? n * 3 + 1 : n >> 1", "weight": "grams", "FINE": "SMOOTH",
                 "private String label;": "private long spare = 4; private String label;", '"at "': '"near "',
                 "sack.parts = new ArrayList<>()": "sack.parts = new LinkedList<>()",
                 "bias = 1;": "bias = 2; new Object().hashCode(); Math.random();"}
        self.assertEqual(self.changes(edits, status=3), {})
