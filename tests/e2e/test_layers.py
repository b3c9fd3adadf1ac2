"""The layer check refuses an include that points the wrong way."""
from support import ROOT, CupperTest


class Layers(CupperTest):
    def test_direction(self):
        self.write("code/down.c", '#include "base/map.h"\n')
        self.execute(ROOT / "tools/check-layers", self.scratch, status=0)
        self.write("base/up.c", '#include "code/code.h"\n')
        self.assertIn("base may not use code", self.execute(ROOT / "tools/check-layers", self.scratch, status=1).stderr)
