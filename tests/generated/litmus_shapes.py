"""Seeded litmus programs: a shape that tells memory models apart, with random modes, fences, locks and conditions."""

from dataclasses import replace
from math import prod

from draft import Seeded
from litmus import COMPARISONS, READS, UPDATES, WRITES, Litmus, Op, parse

MOST_ACCESSES = 9
MOST_CANDIDATES = 20000  # ways to choose rf, which the oracle tries one by one
REGISTERS = "abcdefghi"

# Values and registers are filled in later.
SHAPES = {
    "MP": "write x; write y | read y; read x",
    "MP, read twice": "write x; write y | read x; read y; read x",
    "MP, overwritten": "write x; write y; write y | read y; read x",
    "SB": "write x; read y | write y; read x",
    "SB, own reads": "write x; read x; read y | write y; read y; read x",
    "SB of three": "write x; read y | write y; read z | write z; read x",
    "LB": "read x; write y | read y; write x",
    "2+2W": "write x; write y | write y; write x",
    "R": "write x; write y | write y; read x",
    "S": "write x; write y | read y; write x",
    "WRC": "write x | read x; write y | read y; read x",
    "WWC": "write x | read x; write y | read y; write x",
    "RWC": "write x | read x; read y | write y; read x",
    "W+RWC": "write x; write z | read z; read y | write y; read x",
    "WRW+2W": "write x | read x; write y | write y; write x",
    "ISA2": "write x; write y | read y; write z | read z; read x",
    "Z6": "write x; write y | write y; write z | read z; read x",
    "Z6.U": "write x; write y | getAndAdd y; read y | write y; read x",
    "IRIW": "write x | write y | read x; read y | read y; read x",
    "CoRR": "write x; write x | read x; read x; read x",
    "CoRR2": "write x | write x | read x; read x | read x; read x",
    "CoWR": "write x; read x | write x; read x",
    "CoRW": "read x; write x | write x | read x; read x",
    "release sequence": "write x; write y | getAndAdd y | read y; read x",
    "two releases": "write x; getAndAdd y | write z; getAndAdd y | read y; read x; read z",
    "two writers of a flag": "write x; write y | write y | read y; read y; read x",
    "updates": "write x; getAndAdd x | getAndSet x; read x | write x",
    "SB with updates": "write x; getAndAdd z; read y | write y; getAndAdd z; read x",
    "anything": "",
}

# Of a read and of a write. An update takes either.
STRENGTHS = (("plain", "plain"), ("opaque", "opaque"), ("acquire", "release"), ("volatile", "volatile"))
# How often a program uses each of them.
PALETTES = (*[(1, 1, 1, 1)] * 2, (1, 0, 0, 0), (3, 1, 0, 1), (0, 1, 0, 0), (1, 1, 4, 0), (0, 0, 1, 2), (1, 1, 1, 8))


class Builder(Seeded):
    def __init__(self, seed: int) -> None:
        super().__init__("litmus", seed)
        self.palette = self.random.choice(PALETTES)
        self.threads = [list(thread) for thread in parse(SHAPES[self.pick(*SHAPES)]).threads]

    def litmus(self) -> Litmus:
        return Litmus(tuple(map(tuple, self.threads)))

    def slip(self, thread: list[Op], op: Op) -> None:
        thread.insert(self.random.randint(0, len(thread)), op)

    def add_accesses(self) -> None:
        variables = self.litmus().variables
        if not variables:
            variables = list("xyz"[: self.random.randint(1, 3)])
            self.threads = [[] for _ in range(self.random.randint(2, 4))]
            receivers = self.threads * 2
        else:
            variables += ["z"] * self.chance(0.2)
            receivers = self.random.choices(self.threads, k=self.random.choice((0, 0, 1, 1, 2, 3)))
        for thread in receivers[: MOST_ACCESSES - len(self.litmus().ops)]:
            self.slip(thread, Op(self.pick("read", "write"), self.pick(*variables)))

    def choose_mode(self, kind: str) -> str:
        of_read, of_write = self.random.choices(STRENGTHS, self.palette)[0]
        if kind in UPDATES and of_read in ("plain", "opaque"):
            return "plain" if kind == "compareAndSet" else self.pick("acquire", "release")  # all that VarHandle has
        return {"read": of_read, "write": of_write}.get(kind, self.pick(of_read, of_write))

    def fill_in(self) -> None:
        registers = iter(REGISTERS)
        share_updates = self.random.choice((0, 0, 0.15, 0.4))
        repeats_values = self.chance(0.2)  # then the value read does not tell the write
        latest = dict.fromkeys("xyz", 0)
        for thread in self.threads:
            for index, op in enumerate(thread):
                is_update = self.chance(0.5 if op.kind in UPDATES else share_updates)
                kind = self.pick(*UPDATES) if is_update else op.kind
                operands = [self.random.randint(0, latest[op.place])] if kind in COMPARISONS else []
                if kind in WRITES:
                    latest[op.place] = 1 if repeats_values else latest[op.place] + 1
                    value = int(self.chance(0.7)) if repeats_values else latest[op.place]
                    operands.append(value * 10 if kind == "getAndAdd" else value)
                register = next(registers) if kind in READS else ""
                thread[index] = Op(kind, op.place, tuple(operands), self.choose_mode(kind), register)

    def add_dependencies(self, thread: list[Op]) -> None:
        for index, op in enumerate(thread):
            earlier = [read for read in thread[:index] if read.register and not read.condition]
            if earlier and self.chance(0.4):
                read = self.random.choice(earlier)
                writes = [other for other in self.litmus().ops if other.kind in WRITES and other.place == read.place]
                stored = [write.operands[-1] for write in writes]
                values = [1] if read.kind == "compareAndSet" else [value for value in stored if isinstance(value, int)]
                if op.kind == "write" and self.chance(0.3):
                    thread[index] = replace(op, operands=(read.register,))
                else:
                    thread[index] = replace(op, condition=(read.register, self.random.choice([0, *values, *values])))

    def add_fences(self, thread: list[Op], share: float, modes: tuple[str, ...]) -> None:
        for gap in range(len(thread), -1, -1):
            if self.chance(share / (len(thread) - 1) if 0 < gap < len(thread) else 0.04):
                thread.insert(gap, Op("fence", mode=self.pick(*modes)))

    def add_section(self, thread: list[Op], lock: str) -> None:
        """Anywhere if the thread has none, else round all it does. So `n` is always taken first, and none deadlocks."""
        bounds = sorted(self.random.choices(range(len(thread) + 1), k=2))
        first, last = (0, len(thread)) if any(op.kind == "lock" for op in thread) else bounds
        thread[first:last] = [Op("lock", lock), *thread[first:last], Op("unlock", lock)]

    def add_start_or_join(self) -> None:
        """Just one, since the JDK's own code orders any two starts or ends of threads."""
        earlier, later = sorted(self.random.sample(range(len(self.threads)), 2))
        if self.chance(0.5):
            self.slip(self.threads[earlier], Op("start", str(later)))
        else:
            self.slip(self.threads[later], Op("join", str(earlier)))

    def build(self) -> Litmus:
        self.add_accesses()
        self.fill_in()
        if self.chance(0.4):
            for thread in self.threads:
                self.add_dependencies(thread)
        if self.chance(0.45):
            share = self.random.choice((0.5, 0.9))
            modes = self.random.choice((("full",), ("acquire", "release"), ("acquire", "release", "full")))
            for thread in self.threads:
                self.add_fences(thread, share, modes)
        if self.chance(0.2):
            for lock in "mn"[: self.random.choice((1, 1, 2))]:
                for thread in self.random.sample(self.threads, self.random.randint(2, min(3, len(self.threads)))):
                    self.add_section(thread, lock)
        elif self.chance(0.12):
            self.add_start_or_join()
        return self.litmus()


def candidates(litmus: Litmus) -> int:
    written = [op.place for op in litmus.ops if op.kind in WRITES]
    return prod(1 + written.count(op.place) for op in litmus.ops if op.kind in READS)


def generate(seed: int, most_threads: int = 4) -> Litmus:
    litmus = Builder(seed).build()
    fits = candidates(litmus) <= MOST_CANDIDATES and len(litmus.threads) <= most_threads
    return litmus if fits else generate(seed + 10**9, most_threads)
