"""Searches one program in several modes, and compares the sets of outcomes."""

import json
import re
import shlex
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from draft import FIRST_LINE, Program

GRACE_SECONDS = 60  # past its own time limit, cupper is taken to hang
SPINNING_DEPTH = 120
STANDSTILLS = frozenset({"deadlock", "hang"})


class Broken(Exception):
    """cupper gave no usable result."""


@dataclass(frozen=True)
class Mode:
    name: str
    flags: tuple[str, ...]
    baseline: tuple[str, ...] = ()
    most_skipped: float = 0.1  # the share of programs on which it may be incomplete
    is_general: bool = True  # for the families that name no modes of their own


SWITCHES = ("--no-commuting", "--no-persistent-sets", "--no-symmetry", "--no-retry-loops", "--no-task-threads")
PLAIN = (*SWITCHES, "--no-sleep-sets")  # all orders of the merged steps, for programs too large for --no-reduction

MODES = (
    Mode("no-reduction", ("--no-reduction",)),
    Mode("no-policies", ("--no-policies",)),
    Mode("no-sleep-sets", ("--no-sleep-sets",)),
    Mode("no-matching", ("--no-matching",), most_skipped=0.4),
    Mode("races", ("--races", "--no-reduction"), baseline=("--races",)),
    Mode("plain", PLAIN, is_general=False),
    Mode("plain-races", ("--races", *PLAIN), baseline=("--races",), is_general=False),
    Mode("task-races", ("--races", "--no-task-threads"), baseline=("--races",), is_general=False),
    *[Mode(switch.removeprefix("--"), (switch,), is_general=False) for switch in SWITCHES],
)


@dataclass(frozen=True)
class Search:
    outcomes: frozenset[str]
    unfinished: str | None  # the reason


@dataclass(frozen=True)
class Comparison:
    mode: Mode
    skipped: str | None = None
    mismatch: str | None = None


def describe_error(error: dict[str, str]) -> str:
    """What is the same on every path to the error: not which object or element, nor who waits for whom."""
    if error["kind"] == "race":
        return "race: " + re.sub(r"@\w+|\[\d+\]", "", error["message"].splitlines()[0])
    if error["kind"] in STANDSTILLS:
        return error["kind"]
    return f"{error['kind']}: {error.get('exception')}: {error.get('message')}"


@dataclass(frozen=True)
class Checker:
    cupper: Path
    classes: Path
    time_limit: float

    def search(self, program: Program, flags: tuple[str, ...]) -> Search:
        # Such a search is far from over if it is not over at once.
        is_vast = "--no-matching" in flags or "--no-policies" in flags and program.real_code_is_large
        limit = self.time_limit / 5 if is_vast else self.time_limit
        workers = [] if any(flag.startswith("-j") for flag in flags) else ["-j", "1"]
        command = [str(self.cupper), "check", "--keep-going", "--show-output", "--json", "result.json"]
        command += ["--time-limit", f"{limit:g}", "--memory-limit", "2G", *workers, *program.options, *flags]
        command += ["-cp", str(self.classes), program.name]
        label = shlex.join(["cupper", "check", *program.options, *flags])
        with tempfile.TemporaryDirectory(dir=self.classes) as folder:
            start = time.monotonic()
            try:
                done = subprocess.run(
                    command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=limit + GRACE_SECONDS
                )
            except subprocess.TimeoutExpired:
                raise Broken(f"{label} ignored its time limit") from None
            late = time.monotonic() - start >= limit
            try:
                result = json.loads(Path(folder, "result.json").read_text())
            except (OSError, ValueError):
                raise Broken(f"{label} exited with {done.returncode} and no result: {done.stderr[-2000:]}") from None
        if done.returncode != {"ok": 0, "error": 1, "incomplete": 3}[result["verdict"]]:
            raise Broken(f"{label} exited with {done.returncode} on the verdict {result['verdict']}")
        # The verdict "error" does not tell whether the search went on to its end.
        unfinished = result.get("reason") or ("time limit" if late and result["verdict"] != "ok" else None)
        lines = set(re.findall(r"^seen \S+ \d+$", done.stdout, re.M))
        if FIRST_LINE not in lines and not unfinished:
            raise Broken(f"{label} did not show the program's output")
        return Search(frozenset(lines | {describe_error(error) for error in result.get("errors", [])}), unfinished)

    def compare(self, program: Program, modes: list[Mode]) -> Iterator[Comparison]:
        baselines: dict[tuple[str, ...], Search] = {}
        for mode in modes:
            if "--no-matching" in mode.flags and not program.finite or program.only_mode not in (None, mode.name):
                continue
            try:
                if mode.baseline not in baselines:
                    baselines[mode.baseline] = self.search(program, mode.baseline)
                baseline = baselines[mode.baseline]
                if program.real_code_spins:
                    cut = self.search(program, (*mode.flags, "--search", "dfs", "--depth-limit", str(SPINNING_DEPTH)))
                    yield replace(judge(mode, baseline, cut), skipped=baseline.unfinished)
                elif program.real_code_is_large:
                    yield replace(judge(mode, baseline, self.search(program, mode.flags)), skipped=baseline.unfinished)
                else:
                    yield judge(mode, baseline, self.search(program, mode.flags), program.family != "time")
            except Broken as broken:
                yield Comparison(mode, mismatch=str(broken))
                return


def judge(mode: Mode, baseline: Search, variant: Search, may_spin: bool = True) -> Comparison:
    """Even an unfinished search proves what it found, so a finished one must find that too.

    The real code of the library `may_spin` where a policy blocks, and a hang then stands for a deadlock."""
    complaints = []
    for flags, search, other in ((mode.baseline, baseline, variant), (mode.flags, variant, baseline)):
        missed = other.outcomes - search.outcomes
        if {"--no-policies", "--no-reduction"} & set(mode.flags) and search.outcomes & STANDSTILLS and may_spin:
            missed -= STANDSTILLS
        if "--races" in flags:
            missed = frozenset(outcome for outcome in missed if outcome.startswith("race: "))
        if missed and not search.unfinished:
            complaints.append(f"{shlex.join(['cupper', 'check', *flags])} misses: {'; '.join(sorted(missed))}")
    if complaints:
        return Comparison(mode, mismatch="\n".join(complaints))
    return Comparison(mode, skipped=baseline.unfinished or variant.unfinished)
