"""Programs that invite a false clause. Their own calls would contradict one, so the last guard must drop nothing."""
import json

from support import ROOT, CupperTest

SOURCES = ROOT / "tests/e2e/soundness"


class Soundness(CupperTest):
    def infer(self, name, *options):
        classes = self.compile([SOURCES / f"{name}.java"])
        self.cupper("infer", "-cp", classes, "--json", "result.json", *options, name, status=0)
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
