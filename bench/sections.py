"""The measurements. Each section prints one Markdown table, a row at a time."""

import math
import shutil
import statistics
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from suite import PROGRAMS, SPIN_MEALS, SPIN_SEATS, Program
from tools import CORES, HERE, Cupper, Failure, Jpf, Search, Unfinished, spin, succeed

ABSENT = "-"
Rung = tuple[str, Search]


@dataclass
class Bench:
    cupper: Cupper
    baseline: Cupper | None  # an earlier build
    jpf: Jpf | None
    programs: list[Program]
    runs: int
    long_seconds: float
    limit: float
    climbs: dict[str, list[Rung]] = field(default_factory=dict)

    @property
    def builds(self) -> dict[str, Cupper]:
        return {"this": self.cupper, **({"baseline": self.baseline} if self.baseline else {})}

    @property
    def search_programs(self) -> list[Program]:
        return [program for program in self.programs if program.searches]

    def climb(self, program: Program) -> list[Rung]:
        """Ever larger searches, up to the first that takes at least half of `long_seconds`."""
        if program.name not in self.climbs:
            rungs: list[Rung] = []
            for size, search in ascend(program, lambda words: self.cupper.check(words, limit=10 * self.long_seconds)):
                rungs.append((size, search))
                if search.seconds >= self.long_seconds / 2:
                    break
            if not rungs:
                raise Failure(f"cupper did not finish the smallest {program.name}")
            self.climbs[program.name] = rungs
        return self.climbs[program.name]


def target(program: Program, size: str) -> list[str]:
    return [program.name, *size.split()]


def ascend(program: Program, check: Callable[[list[str]], Search], limit: float = math.inf) -> Iterator[Rung]:
    """A size is not tried if, by the growth between the last two, it would take half as long again as the limit."""
    last = 0.0
    for size in program.ladder:
        try:
            search = check(target(program, size))
        except Unfinished:
            return
        yield size, search
        if last and search.seconds**2 / last > 1.5 * limit:
            return
        last = search.seconds


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def table(title: str, method: str, *columns: str) -> None:
    print(f"\n### {title}\n\n{method}\n")
    row(*columns)
    row("---", *["---:"] * (len(columns) - 1))


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def megabytes(count: int) -> str:
    return f"{count / 1e6:,.0f} MB"


def ratio(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def print_means(ratios: dict[Program, float]) -> None:
    groups = {
        "the five programs on monitors and volatiles": [program for program in PROGRAMS if program.classic],
        "the nine search programs": [program for program in PROGRAMS if program.searches],
    }
    for description, group in groups.items():
        if all(program in ratios for program in group):
            values = [ratios[program] for program in group]
            mean = ratio(statistics.geometric_mean(values))
            print(f"\nGeometric mean of the ratio on {description}: **{mean}** (least {ratio(min(values))}).")


def verdict(bench: Bench) -> None:
    method = f"Wall time of the whole process. cupper: median of {bench.runs} runs, one if over 5 s. JPF: one run."
    columns = ["cupper", "JPF", "ratio", "states", "JPF's states", "transitions/s", "peak memory", "JPF's memory"]
    table("Time to verdict", method, "program", *columns)
    ratios: dict[Program, float] = {}
    for program in bench.programs:
        words = target(program, program.size)
        ours = bench.cupper.median(words, bench.runs)
        theirs = bench.jpf.check([*program.jpf_options, *words]) if bench.jpf else None
        if theirs:
            ratios[program] = theirs.seconds / ours.seconds
        row(
            " ".join(words),
            duration(ours.seconds),
            duration(theirs.seconds) if theirs else ABSENT,
            ratio(ratios[program]) if theirs else ABSENT,
            f"{ours.states:,}",
            f"{theirs.states:,}" if theirs else ABSENT,
            f"{ours.rate:,.0f}",
            megabytes(ours.peak_bytes),
            megabytes(theirs.peak_bytes) if theirs else ABSENT,
        )
    print_means(ratios)


def racer(bench: Bench) -> None:
    method = f"Time to find the race in `Racer.jpf`, already compiled; cupper's is the median of {bench.runs} runs."
    table("Start-up", method, "run", "cupper", "JPF", "ratio")
    words = ["Racer.jpf"]
    warm = bench.cupper.median(words, bench.runs, expect="race").seconds
    theirs = bench.jpf.check(words, expect="race").seconds if bench.jpf else None

    def compare(label: str, seconds: float) -> None:
        row(label, duration(seconds), *([duration(theirs), ratio(theirs / seconds)] if theirs else [ABSENT] * 2))

    def from_empty_cache() -> float:
        with tempfile.TemporaryDirectory(dir=bench.cupper.folder) as cache:
            return bench.cupper.check(words, expect="race", weigh=False, cache=Path(cache)).seconds

    compare("warm image", warm)
    cold = statistics.median(from_empty_cache() for _ in range(bench.runs))
    compare("empty cache", cold)
    row("building the image (the difference)", duration(cold - warm), ABSENT, ABSENT)


def throughput(bench: Bench) -> None:
    method = (
        f"One run at the first size that takes {bench.long_seconds / 2:g} s or more. Bytes per state is the peak "
        "memory, less that of the smallest size, over the states. SPIN runs without reduction."
    )
    table("Throughput", method, "program", "time", "states", "transitions/s", "peak memory", "bytes per state")

    def show(label: str, search: Search, baseline: Search) -> None:
        per_state = (search.peak_bytes - baseline.peak_bytes) / search.states
        counts = [f"{search.states:,}", f"{search.rate:,.0f}"]
        row(label, duration(search.seconds), *counts, megabytes(search.peak_bytes), f"{per_state:.1f}")

    for program in bench.search_programs:
        rungs = bench.climb(program)
        size, search = rungs[-1]
        show(f"{program.name} {size}", search, rungs[0][1])
        if program.name == "OrderedForks":
            if shutil.which("spin"):
                folder = bench.cupper.folder
                label = f"SPIN on OrderedForks {SPIN_SEATS} {SPIN_MEALS}"
                show(label, spin(SPIN_SEATS, SPIN_MEALS, folder), spin(2, SPIN_MEALS, folder))
            else:
                row("SPIN is not installed", *[ABSENT] * 5)


def growth(bench: Bench) -> None:
    method = (
        "A long search, and the one whose states are nearest a tenth of it. "
        "The last column scales their ratio of times, as a power law, to exactly ten times the states."
    )
    table("Growth", method, "program", "from", "states", "time", "to", "states", "time", "time for 10 x states")
    for program in bench.search_programs:
        *earlier, (large_size, large) = bench.climb(program)
        smaller = [rung for rung in earlier if rung[1].states < large.states]
        if not smaller:
            raise Failure(f"{program.name} has no two sizes to compare in {bench.long_seconds:g} s")
        small_size, small = min(smaller, key=lambda rung: abs(math.log10(large.states / rung[1].states) - 1))
        factor = (large.seconds / small.seconds) ** (1 / math.log10(large.states / small.states))
        row(
            program.name,
            *[small_size, f"{small.states:,}", duration(small.seconds)],
            *[large_size, f"{large.states:,}", duration(large.seconds)],
            f"{factor:.1f} x",
        )


def interpreter(bench: Bench) -> None:
    method = f"Median wall time of {bench.runs} runs. A ratio above 1 means that cupper is faster."
    table("Plain execution", method, "program", "`cupper run`", "`java -Xint`", "ratio")
    folder = bench.cupper.folder
    java = [f"{bench.cupper.java_home}/bin/java", "-Xint", "-ea", "-cp", f"{folder}:{bench.cupper.api}"]

    def compare(label: str, ours: list[str], theirs: list[str]) -> None:
        our_time = statistics.median(bench.cupper.run(ours).seconds for _ in range(bench.runs))
        their_time = statistics.median(succeed([*java, *theirs], folder).seconds for _ in range(bench.runs))
        row(label, duration(our_time), duration(their_time), ratio(their_time / our_time))

    def javac(destination: str) -> list[str]:
        return ["com.sun.tools.javac.Main", "-proc:none", "-d", destination, str(HERE / "programs/BankAudit.java")]

    def class_files(destination: str) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in (folder / destination).glob("*.class")}

    crunch = ["Crunch", "10000", "200"]  # checks its own results
    compare(" ".join(crunch), crunch, crunch)
    compare("javac BankAudit.java", javac("by-cupper"), javac("by-java"))
    if class_files("by-cupper") != class_files("by-java"):
        raise Failure("javac wrote different class files on cupper and on java")


def largest(bench: Bench) -> None:
    method = f"The largest arguments, from a fixed ladder, for which the search ends within {bench.limit:g} s."
    table("Largest size", method, "program", "cupper", "time", "states", "JPF", "time", "states")

    def top(program: Program, check: Callable[[list[str]], Search]) -> list[str]:
        rungs = list(ascend(program, check, bench.limit))
        if not rungs:
            return ["none", ABSENT, ABSENT]
        size, search = rungs[-1]
        label = f"{size} or more" if size == program.ladder[-1] else size
        return [label, duration(search.seconds), f"{search.states:,}"]

    def top_for_jpf(program: Program, jpf: Jpf) -> list[str]:
        return top(program, lambda words: jpf.check([*program.jpf_options, *words], limit=bench.limit))

    for program in bench.search_programs:
        ours = top(program, lambda words: bench.cupper.check(words, limit=bench.limit))
        row(program.name, *ours, *(top_for_jpf(program, bench.jpf) if bench.jpf else [ABSENT] * 3))


def workers(bench: Bench) -> None:
    if len(CORES) < 2:
        raise Failure("the section `workers` needs two cores")
    method = f"Each program small and large. Median of {bench.runs} runs, one if over 5 s."
    table("Two workers", method, "program", "`-j 1`", "`-j 2`", "speed-up")
    for program in bench.search_programs:
        for size in (program.size, bench.climb(program)[-1][0]):
            words = target(program, size)
            one, two = (bench.cupper.median(words, bench.runs, workers=count).seconds for count in (1, 2))
            row(" ".join(words), duration(one), duration(two), f"{one / two:.2f}")


SECTIONS = {
    section.__name__: section for section in (verdict, racer, throughput, growth, interpreter, largest, workers)
}
