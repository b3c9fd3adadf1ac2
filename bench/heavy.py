"""The sections on big heaps, many threads and long paths. Each measures the baseline too, if there is one."""

import re
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sections import ABSENT, Bench, duration, megabytes, ratio, row, table, target
from tools import REPEAT_BELOW_SECONDS, Cupper, Failure, Unfinished

JACKSON = tuple(Path(f"/usr/share/java/jackson-{part}.jar") for part in ("databind", "core", "annotations"))
JACKSON_PROGRAM = "SharedMapper"
HEAPS = (
    "LiveHeap 100 300",
    "LiveHeap 100000 300",
    JACKSON_PROGRAM,
    "-Dthreads=3 -Deach=2 FanOutOfFutures",
    "FilterLock 3 8",
)
WALKS = ("ManyThreads 100", "ManyThreads 400", "ManyThreads 1000", "ManyThreads 4000", "PoolOfTasks 10000")
RANDOM_RUNS = 20
LONG_PATH, SHORTER_PATH = "LongPath 10000000", "LongPath 200000"
AUTO_PROGRAMS = ("OrderedForks", "FilterLock", "ConditionQueue")
MEMORY_LIMIT, LONG_PATH_MEMORY_LIMIT = "2G", "1G"
GRACE_SECONDS = 10  # past its own time limit, before a search is killed


@dataclass(frozen=True)
class Attempt:
    """A search that found no error, and may have ended at a limit. Nothing is known of one that was killed."""

    seconds: float
    verdict: str
    reason: str = ""
    peak_bytes: int = 0
    transitions: int = 0
    depth: int = 0
    states: int = 0

    @property
    def was_killed(self) -> bool:
        return self.verdict == "killed"

    @property
    def limit(self) -> str:
        """The limit that it hit, if any."""
        found = re.search("(time|memory) limit", self.reason)
        return "killed" if self.was_killed else found[0] if found else ""

    @property
    def ending(self) -> str:
        return self.limit or self.verdict

    @property
    def rate(self) -> float:
        return self.transitions / self.seconds

    def count(self, pattern: str) -> int:
        found = re.search(pattern, self.reason)
        return int(found[1]) if found else 0

    def known(self, *cells: str) -> list[str]:
        return [ABSENT] * len(cells) if self.was_killed else list(cells)


def has_jackson() -> bool:
    return all(jar.exists() for jar in JACKSON)


def attempt(cupper: Cupper, words: str, seconds: float, memory: str = MEMORY_LIMIT) -> Attempt:
    limits = ["--time-limit", f"{seconds:g}", "--memory-limit", memory]
    try:
        done, result = cupper.report([*limits, *words.split()], limit=seconds + GRACE_SECONDS)
    except Unfinished:
        return Attempt(seconds + GRACE_SECONDS, "killed")
    if result["verdict"] == "error":
        raise Failure(f"{cupper.launcher} on {words}: expected no error\n{done.tail}")
    counts = result["statistics"]
    reason = result.get("reason") or ""
    sizes = counts["transitions"], counts["max_depth"], counts["states"]
    return Attempt(done.seconds, result["verdict"], reason, done.peak_bytes, *sizes)


def proofs(bench: Bench, searches: Sequence[tuple[Cupper, str]]) -> list[Attempt]:
    """The median of each search. They take turns, so that a busy spell of the machine slows them alike."""
    tries = [[attempt(cupper, words, bench.long_seconds)] for cupper, words in searches]
    for _ in range(bench.runs - 1):
        for (cupper, words), made in zip(searches, tries):
            if made[0].verdict == "ok" and made[0].seconds < REPEAT_BELOW_SECONDS:
                made.append(attempt(cupper, words, bench.long_seconds))
    return [sorted(made, key=lambda one: one.seconds)[len(made) // 2] for made in tries]


def proof_time(search: Attempt) -> str:
    return duration(search.seconds) + ("" if search.verdict == "ok" else f" ({search.ending})")


def proof_ratio(search: Attempt, other: Attempt) -> str:
    """A search that did not end gives only a bound."""
    bounds = {(True, True): "", (False, True): "over ", (True, False): "under "}
    bound = bounds.get((search.verdict == "ok", other.verdict == "ok"))
    return ABSENT if bound is None else bound + ratio(search.seconds / other.seconds)


def median_method(bench: Bench) -> str:
    return f"Median wall time of {bench.runs} runs, one if over 5 s, with a limit of {bench.long_seconds:g} s."


def heaps(bench: Bench) -> None:
    method = f"`--search dfs` within {MEMORY_LIMIT}. {median_method(bench)}"
    columns = ["build", "ended by", "time", "transitions/s", "peak memory", "rate over the baseline's"]
    table("Big heaps", method, "program", *columns)
    for words in HEAPS:
        libraries = JACKSON if words == JACKSON_PROGRAM else ()
        if libraries and not has_jackson():
            row(f"{words}: Jackson is not installed", *[ABSENT] * len(columns))
            continue
        builds = [replace(cupper, libraries=libraries) for cupper in bench.builds.values()]
        searches = dict(zip(bench.builds, proofs(bench, [(cupper, f"--search dfs {words}") for cupper in builds])))
        earlier = searches.get("baseline")
        for name, search in searches.items():
            gain = ratio(search.rate / earlier.rate) if earlier and earlier.rate and search is not earlier else ABSENT
            figures = search.known(f"{search.rate:,.0f}", megabytes(search.peak_bytes), gain)
            row(words, name, search.ending, duration(search.seconds), *figures)


def warm_run_seconds(bench: Bench, cupper: Cupper, words: str) -> float:
    command = ["--memory-limit", MEMORY_LIMIT, *words.split()]
    times = [cupper.run(command, limit=bench.long_seconds + GRACE_SECONDS).seconds for _ in range(bench.runs + 1)]
    return statistics.median(times[1:])


def walks(bench: Bench) -> None:
    method = (
        f"The wall time of `--search random --runs {RANDOM_RUNS}`, with a limit of {bench.long_seconds:g} s, over the "
        f"runs made; and the median of {bench.runs} warm runs of `cupper run`. A run that is cut short costs less "
        "than a whole one, so the figures are then lower bounds. "
        "The first release counts such runs as whole."
    )
    columns = ["build", "whole runs", "cut short", "transitions a run", "limit hit"]
    table("Random runs", method, "program", *columns, "a random run", "`cupper run`", "ratio")
    for words in WALKS:
        for name, cupper in bench.builds.items():
            plain = warm_run_seconds(bench, cupper, words)
            search = attempt(cupper, f"--search random --runs {RANDOM_RUNS} {words}", bench.long_seconds)
            whole = search.count(r"no error in (\d+) random run")
            cut = search.count(r"(\d+) random runs? \w+ cut short")
            made = max(whole + cut, 1)
            each = search.seconds / made
            bound = "over " if cut or not whole else ""
            times = [bound + duration(each), duration(plain), bound + ratio(each / plain)]
            counts = search.known(str(whole), str(cut), f"{search.transitions // made:,}")
            row(words, name, *counts, search.limit or ABSENT, *times)


def long_path(bench: Bench) -> None:
    method = f"One run of `--search dfs`, with limits of {bench.limit:g} s and {LONG_PATH_MEMORY_LIMIT}."
    table("A long path", method, "program", "build", "ended by", "time", "depth", "peak memory")
    for name, cupper in bench.builds.items():
        search = attempt(cupper, f"--search dfs {LONG_PATH}", bench.limit, LONG_PATH_MEMORY_LIMIT)
        figures = search.known(f"{search.depth:,}", megabytes(search.peak_bytes))
        row(LONG_PATH, name, search.ending, duration(search.seconds), *figures)


def auto(bench: Bench) -> None:
    table("The price of `auto`", median_method(bench), "program", "build", "`auto`", "`dfs`", "ratio")
    programs = [program for program in bench.programs if program.name in AUTO_PROGRAMS]
    for words in (SHORTER_PATH, *(" ".join(target(program, program.second_size)) for program in programs)):
        for name, cupper in bench.builds.items():
            mixed, plain = proofs(bench, [(cupper, f"--search {kind} {words}") for kind in ("auto", "dfs")])
            row(words, name, proof_time(mixed), proof_time(plain), proof_ratio(mixed, plain))


def baseline(bench: Bench) -> None:
    method = f"{median_method(bench)} A ratio above 1 means that this build is slower."
    table("Against the baseline", method, "program", "this build", "baseline", "ratio")
    ratios = []
    for program in bench.search_programs:
        words = " ".join(target(program, program.second_size))
        ours, *earlier = proofs(bench, [(cupper, words) for cupper in bench.builds.values()])
        if not earlier:
            row(words, proof_time(ours), ABSENT, ABSENT)
            continue
        row(words, proof_time(ours), proof_time(earlier[0]), proof_ratio(ours, earlier[0]))
        if ours.verdict == earlier[0].verdict == "ok":
            ratios.append(ours.seconds / earlier[0].seconds)
    if ratios:
        print(
            f"\nGeometric mean of the ratio, on the {len(ratios)} of {len(bench.search_programs)} programs that both "
            f"builds proved: **{ratio(statistics.geometric_mean(ratios))}** (greatest {ratio(max(ratios))})."
        )


HEAVY_SECTIONS: dict[str, Callable[[Bench], None]] = {
    "heaps": heaps,
    "walks": walks,
    "long-path": long_path,
    "auto": auto,
    "baseline": baseline,
}
