"""The section on how many threads a proof can cover, for programs in the shapes of everyday stress tests."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from heavy import MEMORY_LIMIT, Attempt, attempt, median_method, proof_time, proofs
from sections import ABSENT, Bench, duration, row, table
from suite import BREAK_AT_ATOMICS
from tools import Cupper, Jpf, Search, Unfinished, Unsupported

LADDER = tuple(2**power for power in range(1, 13))
LINEAR_PROGRAM, LINEAR_THREADS = "SharesNothing", (100, 1_000, 10_000)
# A list of properties for JPF's guest replaces its default list, which is this but for the class path.
JPF_HOST_PROPERTIES = (
    *("path.separator", "line.separator", "file.separator", "java.home", "java.version", "java.io.tmpdir"),
    *("user.name", "user.home", "user.dir", "user.timezone", "user.country"),
)


@dataclass(frozen=True)
class Sized:
    """A program of programs/proofs at one size."""

    name: str
    threads: int
    each: int | None = None  # None where the program has no such property
    stride: int = 1  # how many threads make it larger
    jpf_options: tuple[str, ...] = ()

    @property
    def properties(self) -> dict[str, int]:
        return {"threads": self.threads, **({"each": self.each} if self.each else {})}

    @property
    def size(self) -> str:
        return " x ".join(f"{value:,}" for value in self.properties.values())

    @property
    def words(self) -> str:
        return " ".join([*(f"-D{key}={value}" for key, value in self.properties.items()), self.name])

    @property
    def jpf_words(self) -> list[str]:
        keys = [*(f"{key}/{value}" for key, value in self.properties.items()), *JPF_HOST_PROPERTIES]
        return [*self.jpf_options, f"+vm.sysprop.keys={','.join(keys)}", self.name]


PROGRAMS = (
    Sized("AtomicHits", 8, 1000, jpf_options=BREAK_AT_ATOMICS),
    Sized("LockedHits", 8, 1000),
    Sized("OwnKeysInOneMap", 8, 100),
    Sized("SeparateTables", 24, 3, stride=2),
    Sized("StagesOfAPipeline", 8, 50),
    Sized("TicketsByCompareAndSet", 12, 2, jpf_options=BREAK_AT_ATOMICS),
    Sized("PermitsForIdenticalClients", 16, 2, jpf_options=BREAK_AT_ATOMICS),
    Sized("GateThenSingleton", 16),
    Sized("PoolOfSquares", 8, 8),
    Sized("FanOutOfFutures", 4, 4, jpf_options=BREAK_AT_ATOMICS),
)


def states(search: Attempt) -> str:
    return f"{search.states:,}" if search.verdict == "ok" else ABSENT


def most_threads(cupper: Cupper, program: Sized, seconds: float) -> list[str]:
    cells = ["none", ABSENT]
    for threads in LADDER:
        search = attempt(cupper, replace(program, threads=threads).words, seconds)
        if search.verdict != "ok" or search.seconds > seconds:
            break
        cells = [f"{threads:,}" + (" or more" if threads == LADDER[-1] else ""), duration(search.seconds)]
    return cells


def jpf_proofs(jpf: Jpf, program: Sized, seconds: float) -> Iterator[tuple[Sized, Search]]:
    for threads in range(LADDER[0], LADDER[-1] + 1, program.stride):
        sized = replace(program, threads=threads)
        try:
            search = jpf.check(sized.jpf_words, limit=seconds)
        except Unfinished:
            return
        yield sized, search


def largest_for_jpf(jpf: Jpf, program: Sized, seconds: float) -> list[str]:
    for each in (2, 1) if program.each else (None,):
        try:
            rungs = list(jpf_proofs(jpf, replace(program, each=each), seconds))
        except Unsupported as failure:
            return [f"cannot run it: {failure.cause}", ABSENT, ABSENT]
        if rungs:
            sized, search = rungs[-1]
            return [sized.size, duration(search.seconds), f"{search.states:,}"]
    return ["none", ABSENT, ABSENT]


def reach(bench: Bench) -> None:
    cupper, jpf, seconds = bench.cupper, bench.jpf, bench.long_seconds
    method = (
        f"A size is `threads` x `each`. {median_method(bench)} Then the most threads, doubling from {LADDER[0]} to "
        f"{LADDER[-1]:,} with the same `each`, that one run proves in {seconds:g} s and {MEMORY_LIMIT}. "
        f"For JPF the threads count up from {LADDER[0]} with an `each` of 2, or of 1 if that proves nothing."
    )
    columns = ["size", "time", "states", "most threads", "time", "JPF's largest size", "time", "states"]
    table("Proofs", method, "program", *columns)
    for program in PROGRAMS:
        [own] = proofs(bench, [(cupper, program.words)])
        ours = most_threads(cupper, program, seconds)
        theirs = largest_for_jpf(jpf, program, seconds) if jpf else [ABSENT] * 3
        row(program.name, program.size, proof_time(own), states(own), *ours, *theirs)


def linear_cost(bench: Bench) -> None:
    method = f"`{LINEAR_PROGRAM}`. {median_method(bench)}"
    table("Threads that share nothing", method, "threads", "time", "states", "time a thread")
    for threads in LINEAR_THREADS:
        [search] = proofs(bench, [(bench.cupper, Sized(LINEAR_PROGRAM, threads).words)])
        share = f"{search.seconds / threads * 1e6:,.0f} µs" if search.verdict == "ok" else ABSENT
        row(f"{threads:,}", proof_time(search), states(search), share)


def proof_tables(bench: Bench) -> None:
    reach(bench)
    linear_cost(bench)


PROOF_SECTIONS = {"proofs": proof_tables}
