"""Programs that invite a false clause. Their own calls would contradict one, so the last guard must drop nothing."""
import json

from support import ROOT, CupperTest

SOURCES = ROOT / "tests/e2e/soundness"


class Soundness(CupperTest):
    def infer(self, name, *options):
        classes = self.compile([SOURCES / f"{name}.java"])
        self.report = self.cupper("infer", "-cp", classes, "--json", "result.json", *options, name, status=0).stdout
        self.result = json.loads((self.scratch / "result.json").read_text())
        guard = self.result["guard"]
        self.assertEqual((guard["contradictions"], guard["obstacles"]), ([], []))
        self.assertGreater(guard["checked"], 0)
        self.methods = {method["name"]: method for method in self.result["methods"]}
        for method in self.methods.values():
            self.assertNotIn("a recorded call went a way that is not modelled", method["gaps"], method["name"])

    def cases(self, name):
        cases = [case for case in self.methods[name]["cases"] if "throws" not in case]
        self.assertTrue(cases, name)
        return cases

    def test_views_aliases_and_odd_collections(self):
        self.infer("Views", "--refine")
        self.assertEqual([case["result"] for case in self.cases("arrayItem")], ["word"])
        # A list class of the program's own does not cost other lists their contracts.
        self.assertIn("words.size() + more.length", json.dumps(self.cases("addNothing")))
        self.assertIn("this.items.size() + 1", json.dumps(self.cases("storedView")))

    def test_loops(self):
        self.infer("Rounds", "--refine")
        self.assertTrue(all("into != null" in case["when"].split(" && ")[:2] for case in self.cases("positives")
                            if case["writes"]))
        self.assertIn("values[m] * j", self.cases("weightedTwice")[0]["result"])
        self.assertEqual([case["when"] for case in self.cases("talliedTwice")], ["true"])

    def test_new_objects(self):
        self.infer("Made", "--refine")
        self.assertNotIn("result", self.cases("changedInside")[0])
        numbers = sorted(case["fields"][0]["value"] for case in self.cases("cellFromCopy"))
        self.assertEqual(numbers, ["1", "7"])
        self.assertEqual([case["result"] for case in self.cases("overloaded")], ["-1"])

    def test_purity_and_invariants_where_no_call_shows_the_change(self):
        self.infer("Impure")
        methods = [method for method in self.methods.values() if method["class"] == "Impure"]
        self.assertEqual(len(methods), 12)
        self.assertEqual([method["name"] for method in methods if method["pure"]], [])
        self.assertEqual([claim for owner in self.result["classes"] for claim in owner["invariants"]], [])

    def test_terms_mean_in_java_what_they_mean_to_the_solver(self):
        self.infer("Spelled", "--annotate", "copies", "--sourcepath", SOURCES)
        for name, text in [("asObject", "kind((Object) words.get(0))"), ("identical", "first.equals((Object) second)"),
                           ("hidden", "((Base) hider).size"), ("inherited", "((Base) this).size"),
                           ("pick", "? (Object) "), ("last", "? (Object) small.get(0) : real")]:
            self.assertIn(text, self.cases(name)[0]["result"])
        self.assertEqual([field["value"] for field in self.cases("made")[0]["fields"]], ["2L"])
        self.assertIn("    ensures size == 2L\n", self.report)
        self.assertNotIn("result", self.cases("plus")[0])
        self.assertEqual(self.methods["stepOther"]["cases"], [])
        self.assertIn("&& \\fresh(shared)\n", self.report)
        copy = (self.scratch / "copies/Spelled.java").read_text()
        self.assertNotIn("assignable", copy[:copy.index("void restore")].rsplit("/*@", 1)[1])

        self.assertEqual([(case["when"], case["result"]) for case in self.cases("literals")], [("true", "2")])
        self.assertNotIn("instanceof", self.report)

        for name in "apart", "put", "look", "behind":
            self.assertEqual({case["proved"] for case in self.cases(name)}, {False}, name)
        self.assertIn("    pure  // observed\n    requires map != null\n", self.report)
        self.assertTrue(self.cases("head")[0]["proved"])
        # The list may be a stale view, whose size() throws between the two writes.
        pair, = (owner for owner in self.result["classes"] if owner["name"].endswith("Pair"))
        self.assertEqual(pair["invariants"], ["0 <= this.second && this.second <= 9"])
