#!/usr/bin/env python3
"""Give `cupper explore` and Jazzer the same CPU time on eight libraries, and print a Markdown table.

JaCoCo counts, on the real JVM, the branches that each tool's inputs cover. With --out, each finished run is kept, and
the same command goes on where it was interrupted. The table shows all the runs there, whichever tools ran this time.
"""

import argparse
import hashlib
import json
import os
import shutil
import signal
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass
from pathlib import Path

from cpu_budget import cancelled, run_for
from fuzzers import CUPPER, INPUT_FOLDERS, JAZZER, Fuzzer
from libraries import HERE, MOST_BYTES, TARGETS, Failure, Target, Workshop, output_of

FUZZERS = {"cupper": CUPPER, "jazzer": JAZZER}
MOST_LAG = 0.05


@dataclass(frozen=True)
class Result:
    branches: int
    crashes: list[str]
    cpu_seconds: float
    starts: int


@dataclass(frozen=True)
class Trial:
    fuzzer: Fuzzer
    target: Target
    is_seeded: bool
    repeat: int


@dataclass(frozen=True)
class Contest:
    out: Path
    seconds: float
    repeats: int
    targets: list[Target]

    def home(self, fuzzer: Fuzzer) -> Path:
        return self.out / f"{fuzzer.name.lower()}-{self.seconds:g}s"

    def folder(self, trial: Trial) -> Path:
        seeding = "seeded" if trial.is_seeded else "unseeded"
        return self.home(trial.fuzzer) / f"{trial.target.name}-{seeding}-{trial.repeat + 1}"

    def result(self, trial: Trial) -> Result | None:
        stored = self.folder(trial) / "result.json"
        return Result(**json.loads(stored.read_text())) if stored.exists() else None

    def results(self, fuzzer: Fuzzer, target: Target, is_seeded: bool) -> list[Result]:
        stored = (self.result(Trial(fuzzer, target, is_seeded, repeat)) for repeat in range(self.repeats))
        return [result for result in stored if result]

    @property
    def rows(self) -> list[tuple[Target, bool]]:
        return [(target, is_seeded) for target in self.targets for is_seeded in (True, False)]


def claim(home: Path, launcher: Path) -> None:
    """Keeps the runs of two builds from being mixed into one median."""
    build = hashlib.sha256(launcher.read_bytes()).hexdigest()
    stamp = home / "launcher.sha256"
    if stamp.exists() and stamp.read_text() != build:
        raise Failure(f"{home} holds the runs of another build than {launcher}; move it away to start afresh")
    home.mkdir(parents=True, exist_ok=True)
    stamp.write_text(build)


def perform(contest: Contest, trial: Trial, launcher: Path, workshop: Workshop) -> None:
    folder = contest.folder(trial)
    shutil.rmtree(folder, ignore_errors=True)
    inputs = [folder / name for name in INPUT_FOLDERS]
    for each in inputs:
        each.mkdir(parents=True)
    seeds = workshop.seeds(trial.target) if trial.is_seeded else None
    arguments = trial.fuzzer.arguments(trial.target, workshop.classes, seeds)
    used, starts = 0.0, 0
    while used < contest.seconds:
        ending = run_for(contest.seconds - used, [launcher, *arguments], folder, folder / "log")
        used, starts = used + ending.cpu_seconds, starts + 1
        if ending.status in (None, 0):
            break
        if ending.status not in trial.fuzzer.restart_after:
            raise Failure(f"exit {ending.status} from {trial.fuzzer.name}; see {folder / 'log'}")
    branches, crashes = workshop.measure(trial.target, [*inputs, *([seeds] if seeds else [])])
    draft = folder / "result.part"
    draft.write_text(json.dumps(asdict(Result(branches, crashes, used, starts)), indent=1))
    draft.replace(folder / "result.json")
    progress = f"{branches} branches, {len(crashes)} crashes, {used:.1f} s, {starts} starts"
    print(f"{folder.relative_to(contest.out)}: {progress}", file=sys.stderr)


def perform_missing(contest: Contest, launchers: dict[Fuzzer, Path], jobs: int, scratch: Path) -> None:
    for fuzzer, launcher in launchers.items():
        claim(contest.home(fuzzer), launcher)
    trials = [
        Trial(fuzzer, target, is_seeded, repeat)
        for repeat in range(contest.repeats)
        for target, is_seeded in contest.rows
        for fuzzer in launchers
    ]
    missing = [trial for trial in trials if not contest.result(trial)]
    if not missing:
        return
    workshop = Workshop(scratch)
    workshop.build()
    if CUPPER in launchers:
        # The first run of a build makes its image of the JDK, once and for all.
        warm_up = ["explore", "-j", "1", "--size", "0", "--out", str(scratch / "warm-up"), "-cp", str(workshop.classes)]
        output_of(launchers[CUPPER], *warm_up, "Idle")
    pool = ThreadPoolExecutor(jobs)
    try:
        for done in as_completed([pool.submit(perform, contest, t, launchers[t.fuzzer], workshop) for t in missing]):
            done.result()
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def median_branches(results: list[Result]) -> float:
    return statistics.median(result.branches for result in results)


def cells(results: list[Result], repeats: int) -> list[str]:
    if not results:
        return ["-", "-"]
    shortfall = f" ({len(results)} of {repeats} runs)" if len(results) < repeats else ""
    crashes = statistics.median(len(result.crashes) for result in results)
    return [f"{median_branches(results):,g}{shortfall}", f"{crashes:g}"]


def print_table(contest: Contest) -> None:
    print(
        f"\n### Against Jazzer\n\nMedian of {contest.repeats} runs of {contest.seconds:g} s of CPU time, "
        f"on inputs of up to {MOST_BYTES:,} bytes. A ratio above 1 means that cupper covers more branches.\n"
    )
    print("| library | seeds | cupper: branches | crashes | Jazzer: branches | crashes | ratio |")
    print("| --- | --- |" + " ---: |" * 5)
    ratios: dict[tuple[Target, bool], float] = {}
    for row in contest.rows:
        target, is_seeded = row
        ours, theirs = (contest.results(fuzzer, *row) for fuzzer in (CUPPER, JAZZER))
        if ours and theirs and median_branches(theirs):
            ratios[row] = median_branches(ours) / median_branches(theirs)
        figures = [*cells(ours, contest.repeats), *cells(theirs, contest.repeats)]
        ratio = f"{ratios[row]:.3f}" if row in ratios else "-"
        print("| " + " | ".join([target.name, "yes" if is_seeded else "no", *figures, ratio]) + " |")
    if len(ratios) == len(contest.rows):
        ahead = sum(min(ratios[target, True], ratios[target, False]) > 1 for target in contest.targets)
        behind = sum(ratio < 1 - MOST_LAG for ratio in ratios.values())
        print(
            f"\ncupper is ahead on {ahead} of {len(contest.targets)} libraries, seeded and not, "
            f"and more than {MOST_LAG:.0%} behind in {behind} of {len(ratios)} rows."
        )


def parse_options() -> argparse.Namespace:
    names = [target.name for target in TARGETS]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--targets", nargs="+", choices=names, default=names, metavar="NAME", help=" ".join(names))
    parser.add_argument("--tools", nargs="*", choices=FUZZERS, help="default: cupper, and Jazzer if it is named")
    parser.add_argument("--cupper", default=str(HERE.parent.parent / "build/cupper"), metavar="LAUNCHER")
    parser.add_argument("--jazzer", default=os.environ.get("JAZZER"), metavar="LAUNCHER", help="default: JAZZER")
    parser.add_argument("--seconds", type=float, default=60, help="CPU time of each run (default 60)")
    parser.add_argument("--repeats", type=int, default=3, help="runs behind a median (default 3)")
    parser.add_argument("--jobs", type=int, default=1, help="runs at once (default 1)")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="keeps the results, inputs and logs")
    options = parser.parse_args()
    if min(options.seconds, options.repeats, options.jobs) <= 0:
        parser.error("--seconds, --repeats and --jobs must be positive")
    if options.tools is None:
        options.tools = [tool for tool in FUZZERS if getattr(options, tool)]
    options.launchers = {}
    for tool in options.tools:
        found = shutil.which(getattr(options, tool) or "")
        if not found:
            parser.error(f"--{tool} must name a program")
        options.launchers[FUZZERS[tool]] = Path(found).resolve()
    return options


def main() -> int:
    options = parse_options()
    # A shell starts a background job with SIGINT ignored, and the tools would inherit that.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    targets = [target for target in TARGETS if target.name in options.targets]
    try:
        with tempfile.TemporaryDirectory(prefix="cupper-bench-") as scratch:
            out = (options.out or Path(scratch, "out")).resolve()
            contest = Contest(out, options.seconds, options.repeats, targets)
            perform_missing(contest, options.launchers, options.jobs, Path(scratch))
            print_table(contest)
    except (Failure, OSError) as failure:
        print(f"bench: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return 0


if __name__ == "__main__":
    sys.exit(main())
