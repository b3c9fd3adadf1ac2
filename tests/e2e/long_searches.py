"""What the tests of workers, checkpoints and ranks share: programs with known outcomes, and runs to interfere with."""
import json
import os
import subprocess
import time
from pathlib import Path

from support import CUPPER, ENVIRONMENT, CupperTest

SOURCES = sorted((Path(__file__).parent / "scale").glob("*.java"))
PATIENCE_SECONDS = 120

SOUND = ["Lattice", 16, 20011, 0]
FAULTY = ["Lattice", 16, 20011, 1000]
FAULTY_ERRORS = set(range(999, 20011, 1000))
RACY = ["--memory-model", "sc", "Tally", 3, 4]  # stale reads give the same totals, in far more states
RACY_ERRORS = set(range(2, 12))
HANGS = ["LateHang", 16, 20011, 19999]
NEVER_HANGS = ["LateHang", 16, 20011, -1]
TOO_LONG = ["Lattice", 400, 1000003, 0]


def errors_of(result):
    return {int(error["message"]) for error in result.get("errors", [])}


def children(process_id):
    return [int(child) for task in Path(f"/proc/{process_id}/task").iterdir()
            for child in (task / "children").read_text().split()]


class LongSearchTest(CupperTest):
    def setUp(self):
        super().setUp()
        self.compile(SOURCES)

    def arguments(self, *words):
        return ["check", "-cp", "classes", "--json", "result.json", *(str(word) for word in words)]

    def result(self):
        return json.loads((self.scratch / "result.json").read_text())

    def check(self, *words, status):
        """The JSON result, with the standard error as one more member."""
        stderr = self.cupper(*self.arguments(*words), status=status).stderr
        return {"stderr": stderr} if status == 2 else {**self.result(), "stderr": stderr}

    def spawn(self, command, env=None, **settings):
        process = subprocess.Popen(command, cwd=self.scratch, env={**ENVIRONMENT, **(env or {})}, text=True,
                                   stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **settings)
        self.addCleanup(lambda: process.returncode is None and (process.terminate(), process.communicate()))
        return process

    def start(self, *words):
        return self.spawn([CUPPER, *self.arguments(*words)])

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (value := condition()):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.002)
        return value

    def finish(self, process, status):
        stdout, stderr = process.communicate(timeout=PATIENCE_SECONDS)
        self.assertEqual(process.returncode, status, stdout + stderr)
        return stdout + stderr

    def version_of(self, name):
        """Changes whenever the file is replaced."""
        return os.stat(self.scratch / name).st_mtime_ns if (self.scratch / name).exists() else None
