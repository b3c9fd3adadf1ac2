"""`cupper infer --against`: changes are shown with an input, and refactorings raise no alarm."""
import json
import shutil

from support import JDK, QUICK_JVM, CupperTest

SHOP = """
import java.util.*;
public class Shop {
    public static class Till {
        private int total;
        private final List<String> lines = new ArrayList<>();
        public void add(String line, int price) {
            if (price < 0) throw new IllegalArgumentException();
            lines.add(line);
            total += price;
        }
        public int total() { return total; }
        public int due(int voucher) { return isLarge(voucher) ? 0 : total - voucher; }
        private boolean isLarge(int amount) { return amount >= total; }
        public int lines() { return lines.size(); }
    }
    public static int postage(int weight) { return weight > 1000 ? 7 : 3; }
    public static int bonus(int day, long sales) { return sales > 0 ? 1 : 0; }
    public static int sum(int[] prices) { int sum = 0; for (int price : prices) sum += price; return sum; }
    public static String greeting(String name) { return "Dear " + name; }
    public static int tax(int kind) { return kind < 0 ? 0 : 19; }
    public static int spare() { return 0; }
    public static void main(String[] args) {
        Till till = new Till();
        till.add("tea", 4);
        try { till.add("gift", -1); } catch (RuntimeException expected) { }
        till.total(); till.due(1); till.due(9); till.lines();
        postage(5); postage(5000); bonus(1, 5); bonus(1, 0); sum(new int[] {1, 2}); greeting("Ann"); tax(1); spare();
    }
}"""


class Against(CupperTest):
    old = None

    def setUp(self):
        super().setUp()
        if not Against.old:
            self.cupper("infer", "-cp", self.compile({"Shop.java": SHOP}), "--json", "old.json", "Shop", status=0)
            Against.old = (self.scratch / "old.json").read_text()
        self.write("old.json", Against.old)

    def compare(self, edits, *options, status):
        source = SHOP
        for old, new in edits.items():
            self.assertIn(old, source)
            source = source.replace(old, new)
        shutil.rmtree(self.scratch / "classes", ignore_errors=True)
        self.classes = self.compile({"Shop.java": source})
        self.report = self.cupper("infer", "-cp", self.classes, "--against", "old.json", "--json", "new.json", *options,
                                  "Shop", status=status).stdout
        self.result = json.loads((self.scratch / "new.json").read_text())
        return {outcome: {entry["method"].split("#")[1].split("(")[0]: entry for entry in entries}
                for outcome, entries in self.result["against"].items()}

    def as_the_first_release_wrote_it(self):
        old = json.loads(Against.old)
        for method in old["methods"]:
            for key in ("pure_proved", "exported", "code"):
                method.pop(key, None)
            for case in method["cases"]:
                case.pop("alike", None)
        self.write("old.json", b"\xef\xbb\xbf" + json.dumps(old, indent=1).replace("\n", "\r\n").encode())
        return old

    def test_each_change_is_shown_by_an_input(self):
        found = self.compare({"weight > 1000": "weight >= 1000", "sales > 0 ?": "sales > 0 && (day != 77713 || sales != 31L * day) ?",
                              "IllegalArgumentException": "IllegalStateException", "sum += price": "sum += price & 0xffffff",
                              "Dear ": "Hi "}, status=1)
        self.assertEqual((self.result["verdict"], len(self.result["errors"])), ("error", 5))
        self.assertCountEqual(found["changed"], ["postage", "bonus", "add", "sum", "greeting"])
        self.assertEqual(found["changed"]["bonus"]["input"], ["Shop.bonus(77713, 2409103L);"])
        self.assertIn("changed: Shop#postage(int)\n  input:  Shop.postage(1000);\n  old:    returns 3\n  new:    returns 7\n",
                      self.report)
        change = found["changed"]["add"]
        self.assertEqual(change["new"], "throws java.lang.IllegalStateException")
        self.write("Replay.java", "class Replay { public static void main(String[] args) { %s } }" % " ".join(change["input"]))
        replay = self.execute(JDK / "bin/java", *QUICK_JVM, "-cp", self.classes, "Replay.java", status=1)
        self.assertIn("IllegalStateException", replay.stderr)

    def test_a_dropped_call_and_a_changed_callee_are_found_from_an_older_result(self):
        self.as_the_first_release_wrote_it()
        found = self.compare({"lines.add(line);": "", "amount >= total": "amount > total + 1"}, status=1)
        self.assertIn("add", found["changed"])
        self.assertIn("isLarge", found["changed"])
        self.assertIn("greeting", found["same"])

    def test_a_call_that_an_old_case_only_lists_is_acted_out(self):
        old = self.as_the_first_release_wrote_it()
        (add,) = [method for method in old["methods"] if method["name"] == "add"]
        add["cases"] = [{"when": "price >= 0", "writes": [{"target": "this.total", "value": "this.total + price"}],
                         "calls": ["this.lines.add(line)"], "proved": False}]
        self.write("old.json", json.dumps(old))
        self.assertEqual(self.compare({}, "--include", "Till#add", status=3)["changed"], {})
        found = self.compare({"lines.add(line);": "lines.add(0, line);"}, "--include", "Till#add", status=1)
        self.assertIn("calls this.lines.add(line)", found["changed"]["add"]["old"])

    def test_refactorings_are_the_same(self):
        found = self.compare({"weight > 1000 ? 7 : 3": "isLight(weight) ? 3 : 7; } private static boolean isLight(int grams) { return grams < 1001",
                              "isLarge(voucher) ? 0 : total - voucher": "voucher < total ? total - voucher : 0",
                              "private boolean isLarge(int amount) { return amount >= total; }": "",
                              "String name) { return \"Dear \" + name": "String who) { return \"Dear \" + who",
                              "int total;": "int sum;", "total += ": "sum += ", "return total;": "return sum;",
                              "< total ? total": "< sum ? sum"}, status=0)
        self.assertEqual((list(found["gone"]), list(found["added"])), (["isLarge"], ["isLight"]))
        self.assertTrue({"due", "postage", "add", "total", "greeting"} <= set(found["same"]))

    def test_an_edit_where_the_old_contract_has_no_case_is_undecided(self):
        self.compare({"int sum = 0;": "if (prices == null) throw new Error(); int sum = 0;"}, "--include", "Shop#sum", status=3)
        self.assertIn("undecided: Shop#sum(int[]): its code has changed, and its old contract has no case for prices == null\n",
                      self.report)

    def test_an_input_that_the_old_code_refused_is_a_change_though_no_test_has_it(self):
        found = self.compare({"int sum = 0;": "if (prices == null) return 0; int sum = 0;"}, "--include", "Shop#sum", status=1)
        self.assertEqual((found["changed"]["sum"]["old"], found["changed"]["sum"]["new"]), ("throws an exception", "returns 0"))

    def test_a_change_on_a_path_that_no_test_took_is_found(self):
        found = self.compare({"kind < 0 ? 0": "kind < 0 ? 1"}, "--include", "Shop#tax", status=1)
        self.assertEqual((found["changed"]["tax"]["old"], found["changed"]["tax"]["new"]), ("returns 0", "returns 1"))
        self.compare({"kind < 0 ? 0 : 19": "kind >= 0 ? 19 : 0"}, "--include", "Shop#tax", status=0)
        self.assertIn("edited: Shop#tax(int): the same, but the old contract has no case for kind < 0\n", self.report)

    def test_a_removed_method_is_a_change_only_if_others_could_call_it(self):
        edits = {"public static int spare() { return 0; }": "", "spare();": ""}
        self.compare(edits, status=1)
        self.assertIn("removed: Shop#spare()\n", self.report)
        self.as_the_first_release_wrote_it()
        self.compare(edits, status=3)
        self.assertIn("undecided: Shop#spare(): it is gone", self.report)

    def test_what_cannot_be_compared_is_named(self):
        self.write("old.json", Against.old.replace("this.total", "this.lost.cents"))
        found = self.compare({}, "--include", "Till#total", status=3)
        self.assertIn("has no field lost", found["undecided"]["total"]["reason"])
        self.assertIn("incomplete: 1 method could not be compared\n", self.report)

    def test_a_file_that_is_no_result_is_refused(self):
        classes = self.compile({"Shop.java": SHOP})
        for content, message in [("{", "has no contracts"), ('{"methods": [{"class": 1}]}', "method 1 of bad.json is damaged")]:
            self.write("bad.json", content)
            self.assertIn(message, self.cupper("infer", "-cp", classes, "--against", "bad.json", "Shop", status=2).stderr)
        self.cupper("infer", "-cp", classes, "--against", "absent.json", "Shop", status=2)
        self.cupper("infer", "-cp", classes, "--against", "old.json", "--json", "old.json", "Shop", status=2)
        self.assertEqual((self.scratch / "old.json").read_text(), Against.old)
