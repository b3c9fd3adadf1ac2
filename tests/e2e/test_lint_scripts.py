"""New scripts are linted, and the older ones are left alone."""
import shutil
import unittest

from support import ROOT, CupperTest

UNTYPED = "#!/usr/bin/env python3\ndef twice(value):\n    return 2 * value\n"


@unittest.skipUnless(all(map(shutil.which, ("git", "shellcheck", "pyflakes3", "mypy"))), "needs the linters")
class LintScripts(CupperTest):
    def test_each_check_can_fail(self):
        self.execute("git", "init", status=0)
        for name, text, status in (("tools/new", "#!/bin/sh\necho $1\n", 1), ("tools/new", '#!/bin/sh\necho "$1"\n', 0),
                                   ("tests/new.py", "import os\n", 1), ("tools/new", UNTYPED, 1),
                                   ("tests/new", UNTYPED, 0), ("tests/run", "#!/usr/bin/env python3\nimport os\n", 0)):
            with self.subTest(name=name, text=text):
                file = self.write(name, text)
                self.execute(ROOT / "tools/lint-scripts", status=status)
                file.unlink()
