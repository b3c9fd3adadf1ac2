"""How `cupper infer` puts a contract: in the report, and in JML. tests/contracts tries whether the clauses are true."""
import json
import re

from support import JARS, ROOT, CupperTest

CASES = ROOT / "tests/cases/infer"

SHAPES = """import java.util.*;
public class Shapes implements Comparable<Shapes> {
    int open = 1;
    private final int[] cells = new int[2];
    private int used;
    private boolean isFull() { return used == 2; }
    void take() { if (isFull()) throw new IllegalStateException(); used++; }
    public int compareTo(Shapes other) { return used - other.used; }
    static int twice(Lengths lengths) { return 2 * lengths.sum(); }
    static void note(List<String> notes) { notes.add("x"); }
    static String shown(Object item) { return item.toString(); }
    static void check(int n) { if (n < 0) throw new AssertionError(); }
    static void sort(int[] numbers, int n) {
        try { Arrays.sort(numbers, 0, 3); } catch (RuntimeException refused) { return; }
        if (n < 0) throw new IllegalStateException();
    }
    static Date day(java.sql.Date day, Date other) { return other; }
    enum Size {
        SMALL(new int[] {1}), LARGE(new int[] {9});
        private final int[] limits;
        Size(int[] limits) { this.limits = limits.length > 0 ? limits : new int[1]; }
        int limit() { return limits[0]; }
    }
    public static void main(String[] args) {
        Shapes shapes = new Shapes();
        shapes.take();
        shapes.compareTo(shapes);
        twice(new Lengths());
        shown("a");
        note(new ArrayList<>());
        Size.SMALL.limit();
        day(null, null);
        try { sort(new int[3], -1); } catch (IllegalStateException expected) { }
        try { check(-1); } catch (AssertionError expected) { }
    }
}
"""
LENGTHS = "final class Lengths {\n    int a, b;\n    int sum() { return a + b; }\n}\n"


class Wording(CupperTest):
    def infer(self, name, *options, sources=None, jars=()):
        """Gives the clauses by method, without their indentation. Annotated copies go to `out`."""
        sources = sources or {f"{name}.java": (CASES / f"{name}.java").read_text()}
        classes = self.compile([self.write(f"src/{file}", text) for file, text in sources.items()])
        self.report = self.cupper("infer", "-cp", ":".join(map(str, [classes, *jars])), "--json", "result.json", "--annotate", "out", "--sourcepath",
                                  "src", *options, name, status=0).stdout
        blocks = re.findall(r"^\n  .*?(\w+)\(.*\n((?:    .*\n)*)", self.report, re.M)
        return {method: [line.strip() for line in block.splitlines()] for method, block in blocks}

    def copy(self, name):
        return (self.scratch / "out" / f"{name}.java").read_text()

    def jml(self, name, declaration):
        before = self.copy(name).partition(declaration)[0]
        return " ".join(before[before.rindex("/*@"):].replace("@", " ").split())

    def test_requires_is_only_what_a_caller_must_ensure(self):
        clauses = self.infer("Tariffs")
        self.assertEqual(clauses["discount"], ["pure", r"ensures count < 10 ==> \result == 0", "// no test reached count >= 10"])
        self.assertEqual(clauses["width"], ["pure", "requires margin >= 0 && (margin > 80 || label != null)",
                                            r"ensures margin <= 80 ==> \result == label.length() + margin",
                                            "// no test reached margin > 80"])
        self.assertFalse([line for line in clauses["parsed"] if line.startswith("requires")])
        methods = {method["name"]: method for method in json.loads((self.scratch / "result.json").read_text())["methods"]}
        self.assertEqual((methods["discount"]["requires"], methods["discount"]["duty"]), ("count < 10", "true"))
        self.assertEqual(methods["checked"]["duty"], "label != null")
        self.assertIn("all that a caller must ensure requires true;", self.jml("Tariffs", "static int discount"))
        self.assertNotIn("all that a caller", self.jml("Tariffs", "static int checked"))

    def test_no_duty_rests_on_a_call_whose_failure_is_caught(self):
        clauses = self.infer("Shapes", sources={"Shapes.java": SHAPES, "Lengths.java": LENGTHS})
        self.assertRegex(clauses["sort"][0], r"^throws IllegalStateException when n < 0  // if these return")
        self.assertNotRegex(self.jml("Shapes", "static void sort"), r"requires n|ensures false")

    def test_the_report_says_each_thing_once(self):
        clauses = self.infer("Tariffs")
        self.assertEqual(clauses["Tariffs"], [r"ensures \stored(base, perUnit, cap, floor, rate)"])
        self.assertIn(r"ensures cap != this.cap ==> \copy(\result, this) && \result.cap == cap", clauses["withCap"])
        self.assertIn("new Tariffs(price, 0, price, price, BigDecimal.ONE)", clauses["flat"][1])
        self.assertEqual(clauses["checked"][-1], "throws IllegalArgumentException otherwise")
        self.assertRegex(clauses["scaled"][-1], r"^throws \w+Exception, \w+Exception from amount.setScale\(")
        self.assertEqual(clauses["sign"][1], "let decimal = amount.add(surcharge).stripTrailingZeros()")
        self.assertIn("  static <T extends Comparable<T>> T first(List<? extends T> items)\n", self.report)
        self.assertNotRegex(self.report, r"\\returns|java\.")

    def test_loops_over_collections_are_short(self):
        clauses = self.infer("CollectionLoops")
        self.assertLessEqual(max(map(len, self.report.splitlines())), 120)
        self.assertNotRegex(self.report, r"->|valueOf|intValue|\\returns|ensures true")
        self.assertIn(r'(\fold int k; 0 <= k && k < words.size(); String acc = "["; acc + words.get(k) + ";")', clauses["joined"][2])

    def test_two_classes_of_one_name_stay_apart(self):
        self.infer("Shapes", "--include", "Shapes#day", sources={"Shapes.java": SHAPES, "Lengths.java": LENGTHS})
        self.assertIn("static Date day(java.sql.Date day, Date other)", self.report)

    def test_equals_is_called_only_on_what_cannot_be_null(self):
        clauses = self.infer("NullResultEquals")
        self.assertIn(r"ensures name != null ==> \result.equals(name.trim())", clauses["clean"])
        self.assertIn(r"ensures Objects.equals(\result, clean(name))", clauses["display"])
        self.assertIn(r"java.util.Objects.equals(\result, clean(name))", self.copy("NullResultEquals"))

    def test_jml_does_not_take_the_observed_for_a_fact(self):
        # A library's toString is pure only by its promise.
        clauses = self.infer("Shapes", sources={"Shapes.java": SHAPES, "Lengths.java": LENGTHS}, jars=[JARS / "junit4.jar"])
        self.assertEqual(clauses["shown"][0], "pure  // observed")
        jml = self.jml("Shapes", "static String shown")
        self.assertTrue(jml.endswith("// pure as far as observed */"), jml)
        self.assertNotIn("normal_behavior", jml + self.jml("Shapes", "static void note"))
        self.assertIn("if these return: ", self.jml("Shapes", "static void note"))

    def test_jml_has_only_its_own_words(self):
        for name in ("CollectionLoops", "Inventory", "Tariffs"):
            self.infer(name)
            copy = self.copy(name)
            self.assertIn(f"/*@ nullable_by_default spec_java_math code_java_math @*/ class {name}", copy)
            self.assertEqual(re.sub(r"(?s)/\*@.*?@\*/", "", copy).split(), (CASES / f"{name}.java").read_text().split())
            jml = re.sub(r"//.*", "", "\n".join(re.findall(r"(?s)/\*@.*?@\*/", copy)))
            self.assertNotRegex(jml, r"->|\btry\b|\x01|\.\*|getOrDefault|isBlank")
            self.assertLessEqual(set(re.findall(r"\\(\w+)", jml)),
                                 {"result", "old", "fresh", "nothing", "forall", "exists", "sum", "min", "max"})
        self.assertIn("left out, as JML cannot say it", self.jml("Tariffs", "static int parsed"))
        self.assertRegex(self.jml("Tariffs", "static int sign"), r"^/\* private behavior .* ensures ")
        self.assertNotIn("assignable", self.jml("Inventory", "void add"))

    def test_jml_keeps_the_rules_on_declarations(self):
        self.infer("Shapes", "--exclude", "Lengths", sources={"Shapes.java": SHAPES, "Lengths.java": LENGTHS})
        self.assertTrue(self.jml("Shapes", "public int compareTo").startswith("/* also private"))
        self.assertTrue(self.jml("Shapes", "void take").startswith("/* private"))
        self.assertTrue(self.jml("Shapes", "private boolean isFull").endswith("helper pure */"))
        self.assertNotIn("signals_only AssertionError", self.copy("Shapes"))
        self.assertIn("/*@ private invariant cells != null; @*/", self.copy("Shapes"))
        self.assertRegex(self.copy("Shapes"), r"\{9}\);\s+/\*@ private invariant limits != null")
        self.assertIn("lengths.sum()", self.jml("Shapes", "static int twice"))
        self.assertIn("/*@ pure @*/ int sum()", self.copy("Lengths"))
        self.infer("BoundedArrayStack")
        self.assertIn("/*@ invariant slots != null; @*/", self.copy("BoundedArrayStack"))
