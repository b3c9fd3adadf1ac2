"""The layer check refuses an include that points the wrong way."""
import re
import runpy

from support import ROOT, CupperTest


class Layers(CupperTest):
    def test_direction(self):
        self.write("code/down.c", '#include "base/map.h"\n')
        self.execute(ROOT / "tools/check-layers", self.scratch, status=0)
        self.write("base/up.c", '#include "code/code.h"\n')
        self.assertIn("base may not use code", self.execute(ROOT / "tools/check-layers", self.scratch, status=1).stderr)

    def test_the_diagram_is_what_is_enforced(self):
        diagram = re.search(r"flowchart TD\n(.*?)```", (ROOT / "docs/architecture.md").read_text(), re.S)[1]
        chains = [[link.strip().split(" & ") for link in line.split("-->")] for line in diagram.splitlines()]
        drawn = {(user, used) for chain in chains for above, below in zip(chain, chain[1:]) for user in above for used in below}
        layers = runpy.run_path(str(ROOT / "tools/check-layers"))["LAYERS"]
        self.assertEqual(drawn, {(user, used) for user, below in layers.items() for used in below if used != "base"})

    def refusal(self, name, text):
        self.write(name, text)
        return self.execute(ROOT / "tools/check-layers", self.scratch, status=1).stderr

    def test_reduction_is_private(self):
        self.write("runtime/threads/action.c", '#include "runtime/reduction/discipline.h"\n')
        self.execute(ROOT / "tools/check-layers", self.scratch, status=0)
        self.assertIn("is private", self.refusal("runtime/memory/access.c", '#include "runtime/reduction/discipline.h"\n'))

    def test_engines_see_one_header(self):
        self.write("check/engines/walks.c", '#include "machine/machine.h"\n')
        self.execute(ROOT / "tools/check-layers", self.scratch, status=0)
        self.assertIn("may not include runtime/vm.h", self.refusal("check/engines/a.c", '#include "runtime/vm.h"\n'))
        self.assertIn("may not use `vm`", self.refusal("check/engines/b.c", "int count = vm.state.thread_count;\n"))
        self.assertIn("may not use check/parallel", self.refusal("check/engines/c.c", '#include "check/parallel/workers.h"\n'))
