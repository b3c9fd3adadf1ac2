"""Programs of threads that run the same code, half of them with something that tells these twins apart.

A twin adds a hash of what it saw to one sum, which does not show who saw what.
"""

from dataclasses import dataclass

from draft import Lines, Program, block
from sketch import FOR_EVER, MILLISECOND, THROW, Sketch, locked, synchronized

MEMBERS = {
    "tally": "static final AtomicLong tally = new AtomicLong();",
    "turns": "static final Semaphore turns = new Semaphore(1);",
    "fair": "static final ReentrantLock fair = new ReentrantLock(true);",
    "Open": "static final class Open extends ReentrantLock {\nThread holder() { return getOwner(); }\n}",
    "open": "static final Open open = new Open();",
    "winner": "static volatile Object winner;",
    "owner": "static final AtomicReference<Object> owner = new AtomicReference<>();",
    "spare": "static final AtomicInteger spare = new AtomicInteger();",
    "bodies": "static final Runnable[] bodies = new Runnable[4];",
    "owns": "static final int[][] owns = new int[4][1];",
    "inherited": "static final InheritableThreadLocal<Integer> inherited = new InheritableThreadLocal<>();",
    "find": """static int find(Object[] all, Object one) {
for (int i = 0; i < 4; i++) if (all[i] == one) return i;
return 5;
}""",
}

SELF = "Thread.currentThread()"
WINS = "hits.getAndIncrement() == 0"

CONTESTS = (
    "note(x++);",
    "note(plain++);",
    "note(hits.incrementAndGet());",
    "if (hits.compareAndSet(0, 5)) note(1);",
    "if (x == 0) {\nx = 1;\nnote(1);\n}",
    synchronized("note(plain++);"),
    locked("note(plain++);"),
    locked("note(plain++);", "fair"),
    "turns.acquire();\nnote(plain++);\nturns.release();",
    "if (turns.tryAcquire()) note(1);",
    "if (published == null) " + synchronized("if (published == null) { published = new Box(); note(1); }"),
    "Box mine = new Box();\nif (owner.compareAndSet(null, mine)) mine.value++;\nnote(mine.value);",
    "note(hits.getAndAdd(Verify.getInt(1, 2)));",
    f"if ({WINS}) x = 1; else note(x);",
    f"if ({WINS}) permits.release(3); else permits.acquire();",
    # The winner of the first race conflicts only with the winner of the second, who may be another thread.
    f"if ({WINS}) x = 1;\nif (spare.getAndIncrement() == 0) note(x);",
    f"if ({WINS}) plain = 1;\nif (spare.getAndIncrement() == 0) note(plain);",
    f"boolean first = {WINS};\nif (spare.getAndIncrement() == 0) plain++; else if (first) plain += 2;",
    f"if ({WINS}) synchronized (monitor) {{ synchronized (inner) {{ }} }} else synchronized (inner) {{ "
    + "synchronized (monitor) { } }",
)


@dataclass(frozen=True)
class Flaw:
    """K is the number of one twin. In a twin, `id` and `own` are captured."""

    twin: str = ""  # after its contest
    prepare: str = ""  # by main, before it makes twin i
    made: str = ""  # by main, before any start
    main: str = ""  # before its joins
    final: str = "0"
    joins: bool = True


LOOK = "note(x + plain * 3 + hits.get() * 9);"
WINNER_WAITS = "if (spare.getAndIncrement() == 0) gate.await();"
FLAWS = {
    "name": Flaw(f"note({SELF}.getName().hashCode());"),
    "id": Flaw(f"note({SELF}.getId() - threads[1].getId());"),
    "toString": Flaw(f"note({SELF}.toString().hashCode());"),
    "identity": Flaw(f"note({SELF} == threads[K] ? 1 : 0);"),
    "priority": Flaw(f"note({SELF}.getPriority());", made="threads[K].setPriority(3);"),
    "isDaemon": Flaw(f"note({SELF}.isDaemon() ? 1 : 0);", made="threads[K].setDaemon(true);"),
    "inherited local": Flaw("note(inherited.get());", prepare="inherited.set(i);"),
    "thread escapes": Flaw(f"owner.compareAndSet(null, {SELF});", final="find(threads, owner.get())"),
    "thread locked": Flaw(synchronized("note(y);", SELF), main=synchronized("y = 1;\ny = 2;", "threads[K]")),
    "holdsLock": Flaw(synchronized(f"note(Thread.holdsLock({SELF}) ? 1 : 0);", "threads[K]")),
    "lock's owner": Flaw(
        locked("owner.compareAndSet(null, open.holder());", "open"), final="find(threads, owner.get())"
    ),
    "this escapes": Flaw("owner.compareAndSet(null, this);", final="find(bodies, owner.get())"),
    "this compared": Flaw("note(this == bodies[K] ? 1 : 0);"),
    "this locked": Flaw(synchronized("note(y);", "this"), main=synchronized("y = 1;\ny = 2;", "bodies[K]")),
    "captured number": Flaw("note(id);"),
    "captured number, rarely": Flaw("if (noted % 2 == 0 && id == K) y = 1;", final="y"),
    "own slot": Flaw("results[id] = noted;", final="results[K]"),
    "own arrays differ": Flaw("note(own[0]);", prepare="owns[i][0] = i;"),
    "own array read by main": Flaw("own[0] = (int) noted;", final="owns[K][0]"),
    "own array written by main": Flaw("note(own[0]);", main="owns[K][0] = 1;"),
    "own array escapes": Flaw("owner.compareAndSet(null, own);", final="find(owns, owner.get())"),
    "private arrays differ": Flaw("note(own[0]);", prepare="// private"),
    "one joined": Flaw(main=f"threads[K].join();\n{LOOK}\nnote(tally.get());"),
    "only one joined": Flaw(main="threads[K].join();", joins=False),
    "joins with work between": Flaw(main="for (int i = 0; i < N; i++) {\nthreads[i].join();\nnote(tally.get());\n}"),
    "joins with writes between": Flaw("note(y);", main="for (int i = 0; i < N; i++) {\nthreads[i].join();\ny++;\n}"),
    "all but one joined": Flaw(main="for (int i = 0; i < N; i++) if (i != K) threads[i].join();", joins=False),
    "release after one join": Flaw(WINNER_WAITS, main="threads[K].join();\ngate.countDown();"),
    "unlock after one join": Flaw(
        "if (spare.getAndIncrement() != 0) " + synchronized("", "inner"),
        main=synchronized("threads[K].join();", "inner"),
    ),
    "exit after one join": Flaw(WINNER_WAITS, main="threads[K].join();\ntell(tally.get());\nSystem.exit(0);"),
    "throw after one join": Flaw(WINNER_WAITS, main=f"threads[K].join();\nnote(tally.get());\n{THROW}"),
    "timed join": Flaw(main=f"threads[K].join(1);\nnote(threads[K].isAlive() ? 1 : 0);\n{LOOK}"),
    "isAlive": Flaw(main="note(threads[K].isAlive() ? 1 : 0);\nnote(tally.get());"),
    "group": Flaw(main="note(threads[K].getThreadGroup() == null ? 1 : 0);\nnote(tally.get());"),
    "state": Flaw(main="note(threads[K].getState().ordinal());\nnote(tally.get());"),
    "interrupt": Flaw("note(Thread.interrupted() ? 1 : 0);", main="threads[K].interrupt();"),
    "interrupt before the start": Flaw("note(Thread.interrupted() ? 1 : 0);", made="threads[K].interrupt();"),
    "interrupt of a waiter": Flaw(WINNER_WAITS, main="threads[K].interrupt();"),
    "unpark": Flaw("if (spare.getAndIncrement() == 0) LockSupport.park();", main="LockSupport.unpark(threads[K]);"),
    "twin joins a twin": Flaw("if (spare.getAndIncrement() == 0) threads[K].join();"),
    "twin interrupts a twin": Flaw(
        "if (spare.getAndIncrement() == 0) threads[K].interrupt();\nnote(Thread.interrupted() ? 1 : 0);"
    ),
    "winner blocks": Flaw(
        f"if (spare.getAndIncrement() == 0) {FOR_EVER}", main="threads[K].join();\ntell(tally.get());"
    ),
    "winner spins": Flaw(
        "if (spare.getAndIncrement() == 0) while (y == 0) Thread.yield();", main="threads[K].join();\ny = 1;"
    ),
    "one daemon": Flaw(WINNER_WAITS, made="threads[K].setDaemon(true);", joins=False),
    "daemons": Flaw(made="for (int i = 0; i < N; i++) threads[i].setDaemon(true);", joins=False),
    "one handler": Flaw(
        f"if (spare.getAndIncrement() == 0) {THROW}", made="threads[K].setUncaughtExceptionHandler((t, e) -> y = 1);"
    ),
    "children": Flaw("if (spare.getAndIncrement() == 0) new Thread(() -> y = x + 1).start();", final="y"),
    "named children": Flaw("note(new Thread(() -> { }).getName().hashCode());"),
    "notify": Flaw(
        synchronized("monitor.wait();"),
        main=synchronized("monitor.notify();") + "\nthreads[K].join();\ntell(tally.get());",
    ),
    "signal": Flaw(
        locked("changed.await();"), main=locked("changed.signal();") + "\nthreads[K].join();\ntell(tally.get());"
    ),
    "queued": Flaw(locked("y++;", "fair"), main="note(fair.hasQueuedThread(threads[K]) ? 1 : 0);\nnote(tally.get());"),
    "timeouts": Flaw(f"note(gate.await({MILLISECOND}) ? 1 : 0);", main="threads[K].join();\ngate.countDown();"),
}


def creation(sketch: Sketch, body: Lines, flaw: Flaw) -> Lines:
    """Makes threads[i]. It stores and captures only what is used, since either may keep twins apart."""
    text = "\n".join([*body, flaw.main, flaw.final])
    lines = ["int id = i;"] * ("id" in text)
    if "own" in text.replace("owner", "").replace("Down", ""):
        lines.append("int[] own = {i};" if flaw.prepare == "// private" else "int[] own = owns[i];")
    style = sketch.pick("Runnable", "Thread", *["lambda"] * 2 * ("this" not in text))
    sketch.features.append(style)
    run = ["@Override", *block("public void run()", body)]
    start = "threads[i] = " if style == "Thread" else "Runnable body = "
    lines += [start + "() -> {", *body] if style == "lambda" else [f"{start}new {style}() {{", *run]
    lines += ["};", *([] if style == "Thread" else ["threads[i] = new Thread(body);"])]
    return lines + [f"bodies[i] = {'threads[i]' if style == 'Thread' else 'body'};"] * ("bodies" in text)


def generate(seed: int) -> Program:
    sketch = Sketch("symmetry", seed, MEMBERS, 0.1)
    flaw = sketch.feature(FLAWS) if sketch.defeated else Flaw()
    count = 2 if sketch.is_small else sketch.choose((2, 2, 3, 3, 3) if sketch.defeated else (2, 3, 3, 3, 4))
    if "queued" in sketch.features:
        count = 2  # the question brings in the lock's real code
    chosen = sketch.random.randrange(count)

    def fill(snippet: str) -> str:
        return snippet.replace("K]", f"{chosen}]").replace("K)", f"{chosen})").replace("< N", f"< {count}")

    # Threads get a kin only after a round has found them to be twins. With a yield, the first round does.
    opening = ["Thread.yield();"] * (not sketch.is_small and sketch.chance(0.5))
    has_gate = "gate" not in flaw.twin and sketch.chance(0.15)
    contests = CONTESTS[:6] if count == 4 or sketch.is_small else CONTESTS
    # Two classes of twins, or one class and a stranger.
    split = count // 2 + count % 2 if count > 2 and not sketch.defeated and sketch.chance(0.3) else count
    leaving = sketch.pick(*["tally.addAndGet(noted * noted);"] * 8, 'report("twin", noted & 0xffffff);', THROW)
    making: Lines = []
    for first, last in ((0, split), (split, count))[: 1 + (split < count)]:
        snippets = [
            sketch.choose(contests) for _ in range(2 if count < 4 and not sketch.is_small and sketch.chance(0.3) else 1)
        ]
        snippets.insert(len(snippets) if sketch.chance(0.8) else 0, fill(flaw.twin))
        body = sketch.body(opening + ["gate.await();"] * has_gate + snippets, 0, leaving)
        making += block(
            f"for (int i = {first}; i < {last}; i++)", [*flaw.prepare.splitlines(), *creation(sketch, body, flaw)]
        )
    forwards, backwards = f"for (int i = 0; i < {count}; i++)", f"for (int i = {count - 1}; i >= 0; i--)"
    script = [
        fill(flaw.made),
        f"{sketch.pick(forwards, forwards, forwards, backwards)} threads[i].start();",
        "gate.countDown();" * has_gate,
        sketch.pick("note(x);", "x = 3;", "note(hits.get());", "plain++;") * (count < 4 and sketch.chance(0.2)),
        fill(flaw.main),
        f"{sketch.pick(forwards, forwards, backwards)} threads[i].join();" * flaw.joins,
        f"tell(noted, tally.get(), {fill(flaw.final)}{', x, plain' * flaw.joins});",
    ]
    # Without policies, the library's real code for these makes many states.
    costly = ("gate", "lock.", "fair", "new Thread(()", ").toString()")
    sketch.is_small &= not any(word in line for line in making for word in costly)
    return sketch.program(making, sketch.statements(script, 0), sketch.modes())
