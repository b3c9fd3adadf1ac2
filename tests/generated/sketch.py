"""A program put together from snippets of Java, for the families that aim at one reduction each.

A report depends on everything and would turn those reductions off. So a thread only notes what it sees, and main tells
all of that after its joins, or one thread throws it.

In a snippet, `note(value);` adds to what the thread saw, `$` is the thread's number, and each `#` is another value.
"""

import re
from collections.abc import Sequence
from typing import TypeVar

from draft import BOX, REPORT, Lines, Program, Seeded, block

Item = TypeVar("Item")

TELL = """static void tell(long... values) {
Verify.beginAtomic();
StringBuilder all = new StringBuilder();
for (long value : values) all.append(value).append(';');
report(all.toString(), 0);
Verify.endAtomic();
}"""

# A program gets only the members that it names. They are initialised in this order.
COMMON = {
    "x": "static volatile int x;",
    "y": "static volatile int y;",
    "plain": "static int plain;",
    "results": "static final long[] results = new long[8];",
    "threads": "static final Thread[] threads = new Thread[8];",
    "monitor": "static final Object monitor = new Object();",
    "inner": "static final Object inner = new Object();",
    "lock": "static final ReentrantLock lock = new ReentrantLock();",
    "changed": "static final Condition changed = lock.newCondition();",
    "hits": "static final AtomicInteger hits = new AtomicInteger();",
    "gate": "static final CountDownLatch gate = new CountDownLatch(1);",
    "permits": "static final Semaphore permits = new Semaphore(0);",
    "local": "static final ThreadLocal<Integer> local = ThreadLocal.withInitial(() -> 0);",
    "Box": BOX,
    "box": "static final Box box = new Box();",
    "published": "static volatile Box published;",
    "tell": TELL,
    "report": REPORT,
}

MILLISECOND = "1, TimeUnit.MILLISECONDS"
FOR_EVER = "new Semaphore(0).acquireUninterruptibly();"
THROW = "if (true) throw new IllegalStateException(Long.toString(noted * 10 + $));"


def locked(body: str, lock: str = "lock") -> str:
    return f"{lock}.lock();\ntry {{\n{body}\n}} finally {{\n{lock}.unlock();\n}}"


def synchronized(body: str, monitor: str = "monitor") -> str:
    return f"synchronized ({monitor}) {{\n{body}\n}}"


def attempt(body: str) -> str:
    return f"try {{\n{body}\n}} catch (Exception failure) {{\nnote(9);\n}}"


def handle(name: str, lookup: str) -> str:
    return f"""static final java.lang.invoke.VarHandle {name};
static {{
try {{
{name} = java.lang.invoke.MethodHandles.lookup().{lookup};
}} catch (ReflectiveOperationException failure) {{
throw new AssertionError(failure);
}}
}}"""


class Sketch(Seeded):
    def __init__(self, family: str, seed: int, members: dict[str, str], share_small: float) -> None:
        super().__init__(family, seed)
        self.members = COMMON | members
        self.defeated = self.chance(0.5)  # it has something that the reduction must notice
        self.is_small = self.chance(share_small)  # enough for a search with no reduction at all
        self.features: list[str] = []
        self.hands: dict[int, list[str]] = {0: []}  # snippets by thread; main's come between its starts and its joins
        self.setup: list[str] = []
        self.finals: list[str] = []  # what main tells after its joins
        self.closing: list[str] = []  # what it does after that
        self.daemons: set[int] = set()
        self.unjoined: set[int] = set()

    def choose(self, options: Sequence[Item]) -> Item:
        return self.random.choice(options)

    def feature(self, table: dict[str, Item]) -> Item:
        self.features.append(self.pick(*table))
        return table[self.features[-1]]

    def give(self, thread: int, *snippets: str) -> None:
        self.hands.setdefault(thread, []).extend(snippets)

    def slip(self, thread: int, snippet: str) -> None:
        """Give it at a random place."""
        hand = self.hands.setdefault(thread, [])
        hand.insert(self.random.randint(0, len(hand)), snippet)

    def expand(self, snippet: str, thread: int | str = 0) -> Lines:
        text = re.sub("#", lambda _: str(self.value()), snippet.replace("$", str(thread)))
        return text.replace("note(", "noted = noted * 31 + (").splitlines()

    def statements(self, snippets: list[str], thread: int | str) -> Lines:
        """Each snippet has a scope of its own."""
        scoped = [f"{{\n{snippet}\n}}" if re.search(r"\w[]>]? \w+ ?[=;]", snippet) else snippet for snippet in snippets]
        return [line for snippet in scoped for line in self.expand(snippet, thread)]

    def body(self, snippets: list[str], thread: int | str, leaving: str) -> Lines:
        """Unchecked exceptions stay uncaught. `leaving` passes on what the thread noted."""
        handlers = [
            "} catch (RuntimeException error) {",
            "throw error;",
            "} catch (Exception failure) {",
            "noted += 9;",
        ]
        lines = self.statements(snippets, thread)
        return ["long noted = 1;", "try {", *lines, *handlers, "}", *self.expand(leaving, thread)]

    def finish(self) -> Program:
        """The program that runs each hand in a thread."""
        workers = sorted(set(self.hands) - {0})
        joined = [thread for thread in workers if thread not in self.daemons | self.unjoined]
        if self.chance(0.3):
            self.random.shuffle(joined)
        making = ["threads[0] = Thread.currentThread();", *self.statements(self.setup, 0)]
        for thread in workers:
            body = self.body(self.hands[thread], thread, "results[$] = noted;")
            making += [f"threads[{thread}] = new Thread(() -> {{", *body, "});"]
            making += [f"threads[{thread}].setDaemon(true);"] if thread in self.daemons else []
        main = [f"threads[{thread}].start();" for thread in workers]
        main += self.statements(self.hands[0], 0)
        main += [f"threads[{thread}].join();" for thread in joined]
        told = ["noted", *[f"results[{thread}]" for thread in joined], *dict.fromkeys(self.finals)]
        return self.program(
            making, [*main, f"tell({', '.join(told)});", *self.statements(self.closing, 0)], self.modes()
        )

    def program(self, making: Lines, main: Lines, modes: tuple[str, ...]) -> Program:
        """`making` comes before main's own `noted`, which a lambda could not declare again."""
        head = (
            '@SuppressWarnings({"deprecation", "unchecked"})\npublic static void main(String[] args) throws Exception'
        )
        text = "\n".join(block(head, ['report("start", 1);', *making, "long noted = 1;", *main]))
        named: set[str] = set()
        pending = [text]
        while pending:
            found = set(re.findall(r"(?<![.\w])\w+", pending.pop())) & self.members.keys() - named
            named |= found
            pending += [self.members[name] for name in found]
        parts = [member for name, member in self.members.items() if name in named]
        source = self.source(self.features or ["no defeater"], [*parts, text])
        return Program(self.name, self.family, self.seed, source, finite=False, usual_modes=modes)

    def modes(self) -> tuple[str, ...]:
        """One oracle for each program, since more programs find more than more searches of the same."""
        races = self.chance(0.12)
        if self.is_small:
            return ("races",) if races else ("no-reduction",)
        return ("plain-races",) if races else ("plain",)
