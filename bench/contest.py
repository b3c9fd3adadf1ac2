"""Sets `cupper explore` against Jazzer. bench/fuzzing/run.py does the work, and has more options."""

import os
import subprocess

from sections import Bench
from tools import HERE, Failure


def fuzzing(bench: Bench) -> None:
    command = [str(HERE / "fuzzing/run.py"), "--cupper", str(bench.cupper.launcher), "--seconds", str(bench.limit)]
    out = ["--out", os.environ["OUT"]] if os.environ.get("OUT") else []
    if subprocess.run([*command, *out], check=False).returncode != 0:
        raise Failure("the section `fuzzing` did not finish")


CONTEST_SECTIONS = {"fuzzing": fuzzing}
