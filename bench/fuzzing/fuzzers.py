"""How each tool is started. Both leave their inputs in `corpus` and `crashes`, and go on from that corpus."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from libraries import HEAP, MOST_BYTES, Target, class_path

INPUT_FOLDERS = ("corpus", "crashes")
MEMORY_MEGABYTES = 2048


@dataclass(frozen=True)
class Fuzzer:
    name: str
    arguments: Callable[[Target, Path, Path | None], list[str]]  # of the target, its classes, and the seeds
    restart_after: tuple[int, ...]  # exit codes with which it gives up early; 0 means that nothing is left to find


def cupper_arguments(target: Target, classes: Path, seeds: Path | None) -> list[str]:
    return [
        *["explore", "-j", "1", "--keep-going", "--out", "."],
        *["--size", str(MOST_BYTES), "--memory-limit", f"{MEMORY_MEGABYTES}M", HEAP],
        *(["--seeds", str(seeds)] if seeds else []),
        *["-cp", class_path(classes, *target.jars), target.main_class, "@@"],
    ]


def jazzer_arguments(target: Target, classes: Path, seeds: Path | None) -> list[str]:
    return [
        f"--cp={class_path(classes, *target.jars)}",
        f"--target_class={target.main_class}",
        f"--jvm_args={HEAP}:-XX\\:ParallelGCThreads=1",
        "--keep_going=0",
        f"-max_len={MOST_BYTES}",
        f"-rss_limit_mb={MEMORY_MEGABYTES}",
        f"-timeout={target.hang_seconds}",  # by default, one hang would use up the whole run
        "-artifact_prefix=crashes/",
        "corpus",
        *([str(seeds)] if seeds else []),
    ]


CUPPER = Fuzzer("cupper", cupper_arguments, restart_after=(1, 3))
# libFuzzer's codes for a hang, for lack of memory, and for a crash that it cannot survive.
JAZZER = Fuzzer("Jazzer", jazzer_arguments, restart_after=(70, 71, 77))
