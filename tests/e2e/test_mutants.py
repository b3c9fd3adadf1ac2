"""`tests/mutants/run` is too slow for every change, but its edits must still apply."""
import runpy

from support import ROOT, CupperTest


class Mutants(CupperTest):
    def test_each_names_one_place(self):
        for mutant in runpy.run_path(str(ROOT / "tests/mutants/rules.py"))["MUTANTS"]:
            with self.subTest(mutant.name):
                self.assertEqual((ROOT / "src" / mutant.file).read_text().count(mutant.sound), 1)
