"""What `cupper infer` takes from bytecode alone: purity, the targets of calls, and where fields' objects come from.

The facts come from tests/facts/print_facts.c, which `make test` builds. In the sources, `//=` gives those of the member
on its line: each word must be among them, and none that begins with `!`. So must `varies` and `promised` if they hold.
"""
import re

from support import BUILD, ROOT, CupperTest

SOURCES = ROOT / "tests/e2e/purity"


class Facts(CupperTest):
    def facts(self, class_path, main, *classes):
        """Lines of class, member, descriptor and facts."""
        output = self.execute(BUILD / "tests/print_facts", class_path, main, *classes, status=0).stdout
        return [line.split("\t") for line in output.splitlines()]

    def test_traps(self):
        source = SOURCES / "Traps.java"
        classes = self.compile([source])
        found = {}
        for owner, name, descriptor, facts in self.facts(classes, "Traps", *(file.stem for file in classes.iterdir())):
            found.setdefault((owner.split("$")[-1], name, descriptor[0] == "("), []).append(set(facts.split()))
        owner, checked = "Traps", 0
        for line in source.read_text().splitlines():
            if opened := re.match(r"    (?:static |final )*(?:class|enum) (\w+).*\{$", line):
                owner = opened[1]
            owner = "Traps" if line == "    }" else owner
            if not (marked := re.search(r"(\w+)(?:\(| =|;).* //= (.*)|(\w+); //= (.*)", line)):
                continue
            name, wanted = marked[1] or marked[3], set((marked[2] or marked[4]).split())
            facts = found[owner, "<init>" if name == owner else name, "origin:" not in line].pop(0)
            with self.subTest(name):
                present = {word for word in wanted if word[0] != "!"}
                absent = {word[1:] for word in wanted - present} | {"varies", "promised"} - present
                self.assertTrue(present <= facts and not absent & facts, f"{wanted} against {facts}")
            checked += 1
        self.assertEqual(checked, source.read_text().count(" //= "))
