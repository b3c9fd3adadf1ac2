"""A concurrent Java program under construction: its shared data, its threads, and its source text.

A thread appends each value that it observes, as a decimal digit, to its local variable `seen`, and reports
by printing that. So every line is a function of the printing thread's own state, which is what state
matching and the reductions promise to preserve.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

Lines = list[str]
Operation = Callable[[int], Lines]  # from the number of the thread that will run it; main is 0

FIRST_LINE = "seen start 1"

# Atomic, or the unreduced search would interleave the building of the line.
REPORT = """static void report(String place, long seen) {
Verify.beginAtomic();
Verify.print(new StringBuilder("seen ").append(place).append(' ').append(seen).append('\\n').toString());
Verify.endAtomic();
}"""

BOX = """static final class Box {
int value;
volatile int flag;
Box next;
}"""


@dataclass(frozen=True)
class Program:
    name: str
    family: str
    seed: int
    source: str
    finite: bool  # no path is endless
    only_mode: str | None = None  # the others would take too long
    real_code_spins: bool = False  # without policies it has no end of states, so that search is cut at a depth
    real_code_is_large: bool = False  # what that search finds in its time must do
    options: tuple[str, ...] = ()  # for every search
    usual_modes: tuple[str, ...] = ()  # unless the user names some; if empty, the general ones


def see(value: str) -> str:
    return f"seen = seen * 10 + ({value});"


def see_whether(condition: str) -> str:
    return see(f"{condition} ? 1 : 0")


def observes(lines: Lines) -> bool:
    return any(line.startswith("seen =") for line in lines)


def block(head: str, body: Lines) -> Lines:
    return [f"{head} {{", *body, "}"]


def interruptible(*body: str) -> Lines:
    return ["try {", *body, "} catch (InterruptedException interruption) {", see("9"), "}"]


def always(*lines: str) -> Operation:
    return lambda thread: list(lines)


def indent(text: str) -> str:
    lines, depth = [], 0
    for line in text.splitlines():
        depth -= line.startswith("}")
        lines.append("    " * depth + line if line else "")
        depth += line.endswith("{")
    return "\n".join(lines) + "\n"


class Seeded:
    def __init__(self, family: str, seed: int) -> None:
        self.family, self.seed = family, seed
        self.name = f"{family.capitalize()}{seed}"
        self.random = random.Random(f"{family} {seed}")
        self.values = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, *options: str) -> str:
        return self.random.choice(options)

    def value(self) -> int:
        """The next of 1 to 8, so that an observation tells which write it saw."""
        self.values += 1
        return (self.values - 1) % 8 + 1

    def source(self, features: list[str], parts: list[str]) -> str:
        head = [
            f"// Family {self.family}, seed {self.seed}: {', '.join(features)}.",
            "import gov.nasa.jpf.vm.Verify;",
            *[f"import java.util.concurrent{package}.*;" for package in ("", ".atomic", ".locks")],
            "",
        ]
        return indent("\n".join(head + block(f"public class {self.name}", ["\n\n".join(parts)])))


class Draft(Seeded):
    def __init__(self, family: str, seed: int, share_with_three_threads: float) -> None:
        super().__init__(family, seed)
        self.threads = 3 if self.chance(share_with_three_threads) else 2
        self.nested_start = self.threads == 3 and self.chance(0.25)  # t1 starts t2
        self.nested_creation = self.nested_start and self.chance(0.4)  # and creates it too
        self.members: Lines = []
        self.setup: Lines = []  # what main does before it starts a thread
        self.cells: list[str] = []  # shared int variables
        self.finals: list[str] = []  # what main observes after its joins
        self.endings: dict[int, Lines] = {}  # what a thread does after its last report
        self.endless: set[int] = set()  # threads that main must not join
        self.daemons: set[int] = set()
        self.finite = True
        self.names = 0

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def declare(self, member: str) -> None:
        if member not in self.members:
            self.members.append(member)

    def worker(self) -> int:
        return self.random.randrange(1, self.threads)

    def other(self, thread: int) -> str:
        """Another thread, among those that exist before the first one starts."""
        existing = 2 if self.nested_creation else self.threads
        return self.pick(*[f"t{number}" for number in range(existing) if number != thread])

    def add_cell(self, cell: str, declaration: str | None) -> None:
        if declaration:
            self.declare(declaration)
        if cell not in self.cells:
            self.cells.append(cell)
            self.finals.append(cell)

    def cell(self) -> str:
        return self.pick(*self.cells)

    def read(self, thread: int) -> Lines:
        return [see(self.cell())]

    def write(self, thread: int) -> Lines:
        cell = self.cell()
        shape = self.pick("once", "once", "twice", "increment", "copy")
        if shape == "increment":
            return [f"{cell}++;"]
        if shape == "copy":
            return [f"{cell} = {self.cell()} + 1;"]
        return [f"{cell} = {self.value()};" for _ in range(2 if shape == "twice" else 1)]

    def access(self, thread: int) -> Lines:
        return self.read(thread) if self.chance(0.5) else self.write(thread)

    def accesses(self, thread: int) -> Lines:
        return self.access(thread) + (self.access(thread) if self.chance(0.4) else [])

    def report(self, thread: int) -> str:
        return f'report("{self.fresh(f"t{thread}.")}", seen);'

    def deal(self, operations: list[Operation], budgets: list[int]) -> list[list[Lines]]:
        """Deal operations round the threads like cards, so that those which belong together mostly meet."""
        hands: list[list[Lines]] = [[] for _ in budgets]
        left = list(budgets)
        deck: list[Operation] = []
        while max(left) > 0:
            for thread in self.random.sample(range(self.threads), self.threads):
                if left[thread] > 0:
                    deck = deck or self.random.sample(operations, len(operations))
                    lines = deck.pop()(thread)
                    hands[thread].append(lines)
                    left[thread] -= min(2, sum(line.endswith(";") for line in lines))
        return hands

    def body(self, thread: int, hand: list[Lines]) -> Lines:
        """A report is a scheduling point, which could hide a missing one. So the last one follows the last
        observation at once, and leaves the writes after that next to the thread's exit."""
        observing = [index for index, lines in enumerate(hand) if observes(lines)]
        lines: Lines = []
        for index, operation in enumerate(hand):
            lines += operation
            if index in observing and (index == observing[-1] or self.chance(0.15)):
                lines.append(self.report(thread))
        return ["long seen = 1;", *lines, *self.endings.get(thread, [])]

    def creation(self, thread: int) -> Lines:
        daemon = [f"t{thread}.setDaemon(true);"] if thread in self.daemons else []
        return [f"t{thread} = new Worker{thread}({'gift' if 'gift.value' in self.cells else ''});", *daemon]

    def add_starts(self, hands: list[list[Lines]]) -> None:
        if self.threads == 3:
            start = [*(self.creation(2) if self.nested_creation else []), "t2.start();"]
            hand = hands[1 if self.nested_start else 0]
            hand.insert(self.random.randint(0, len(hand)) if self.nested_start or self.chance(0.3) else 0, start)
        hands[0].insert(0, ["t1.start();"])

    def add_joins(self, hands: list[list[Lines]]) -> None:
        silent = not any(observes(lines) for hand in hands for lines in hand)
        joined = [
            number
            for number in range(1, self.threads)
            if number not in self.endless | self.daemons and self.chance(0.85)
        ]
        if self.nested_creation and 1 not in joined:
            joined = []  # t2 may still be null
        if joined:
            hands[0].append(interruptible(*[f"t{number}.join();" for number in joined]))
        if joined or silent or self.chance(0.5):
            hands[0].append([see(final) for final in self.finals])

    def worker_class(self, thread: int, hand: list[Lines]) -> str:
        name, gift = f"Worker{thread}", "gift.value" in self.cells
        constructor = block(
            f"{name}({'Box gift' if gift else ''})", [f'super("t{thread}");', *(["this.gift = gift;"] if gift else [])]
        )
        run = ["", "@Override", *block("public void run()", self.body(thread, hand))]
        fields = ["final Box gift;", ""] if gift else []
        return "\n".join(block(f"static final class {name} extends Thread", fields + constructor + run))

    def finish(self, features: list[str], hands: list[list[Lines]]) -> Program:
        self.add_starts(hands)
        self.add_joins(hands)
        created = range(1, 2 if self.nested_creation else self.threads)
        main = [
            'report("start", 1);',
            *self.setup,
            "t0 = Thread.currentThread();",
            *[line for thread in created for line in self.creation(thread)],
            *self.body(0, hands[0]),
        ]
        parts = [
            "static Thread t0, t1, t2;",
            *self.members,
            *[self.worker_class(thread, hands[thread]) for thread in range(1, self.threads)],
            "\n".join(block("public static void main(String[] args)", main)),
            REPORT,
        ]
        return Program(self.name, self.family, self.seed, self.source(features, parts), self.finite)
