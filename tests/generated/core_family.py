"""Programs that use the language and java.lang.Thread alone. Each mixes a few features over one or two cells."""

from collections.abc import Callable

from draft import BOX, Draft, Lines, Operation, Program, always, block, interruptible, see, see_whether

ARRAY = "static final int[] array = new int[2];"
HOLDER = "static final Box holder = new Box();"
CELLS = {
    "x": "static int x;",
    "y": "static int y;",
    "signal": "static volatile int signal;",
    "holder.value": HOLDER,
    "holder.flag": HOLDER,
    "array[0]": ARRAY,
    "array[1]": ARRAY,
    "gift.value": None,  # in an object handed to the threads' constructors
}
SLOTS = {
    "slot": "static Box slot;",
    "latest": "static volatile Box latest;",
    "holder.next": HOLDER,
    "boxes[0]": "static final Box[] boxes = new Box[1];",
}


def monitor(draft: Draft, name: str) -> str:
    draft.declare(f"static final Object {name} = new Object();")
    return name


def fields(draft: Draft) -> list[Operation]:
    return [draft.read, draft.write]


def bulk_copies(draft: Draft) -> list[Operation]:
    for cell in ("array[0]", "array[1]"):
        draft.add_cell(cell, ARRAY)

    def clone(thread: int) -> Lines:
        copy = draft.fresh("copy")
        return [f"int[] {copy} = array.clone();", see(f"{copy}[0]"), see(f"{copy}[1]")]

    def copy_out(thread: int) -> Lines:
        copy = draft.fresh("copy")
        fill = [f"int[] {copy} = new int[2];", f"System.arraycopy(array, 0, {copy}, 0, 2);"]
        return [*fill, see(f"{copy}[0]"), see(f"{copy}[1]")]

    def copy_in(thread: int) -> Lines:
        return [f"System.arraycopy(new int[] {{{draft.value()}, {draft.value()}}}, 0, array, 0, 2);"]

    def write_both(thread: int) -> Lines:
        return [f"array[{index}] = {draft.value()};" for index in draft.random.sample(range(2), 2)]

    def read_both(thread: int) -> Lines:
        return [see(f"array[{index}]") for index in draft.random.sample(range(2), 2)]

    shift = always("System.arraycopy(array, 0, array, 1, 1);")
    return [draft.random.choice([clone, copy_out]), copy_in, write_both, draft.random.choice([read_both, shift])]


def escapes(draft: Draft) -> list[Operation]:
    slot = draft.pick(*SLOTS)
    draft.declare(SLOTS[slot])
    deep = draft.chance(0.3)  # the object of interest hangs behind the published one
    guarded = draft.chance(0.25)  # and is used under its own monitor

    def use(box: str, lines: Lines) -> Lines:
        return block(f"synchronized ({box})", lines) if guarded and draft.chance(0.85) else lines

    def publish(thread: int) -> Lines:
        box = root = draft.fresh("box")
        lines = [f"Box {box} = new Box();", f"{box}.value = {draft.value()};"]
        if deep:
            root = draft.fresh("root")
            lines += [f"Box {root} = new Box();", f"{root}.next = {box};"]
        if slot == "boxes[0]" and draft.chance(0.5):
            lines.append(f"System.arraycopy(new Box[] {{{root}}}, 0, boxes, 0, 1);")
        else:
            lines.append(f"{slot} = {root};")
        late = [f"{box}.value = {draft.value()};", draft.pick(f"{box}.value = {draft.value()};", see(f"{box}.value"))]
        return lines + use(box, late)

    def fetch(action: Callable[[str], Lines], withdraw: bool = False) -> Lines:
        box = draft.fresh("box")
        subject = f"{box}.next" if deep else box
        lines = [f"Box {box} = {slot};", *([f"{slot} = null;"] if withdraw else [])]
        return lines + block(f"if ({box} != null)", use(subject, action(f"{subject}.value")))

    def read(thread: int) -> Lines:
        return fetch(lambda value: [see(value)] * draft.random.randint(1, 2))

    def update(thread: int) -> Lines:
        return fetch(lambda value: [f"{value}++;", see(value)], withdraw=draft.chance(0.4))

    return [publish, publish, read, update]


def aliases(draft: Draft) -> list[Operation]:
    draft.declare("static Box left = new Box(), right = new Box();")
    draft.finals.append("left == right ? 1 : 0")

    def renew(thread: int) -> Lines:
        return [f"{draft.pick('left', 'right', 'left = right')} = new Box();"]

    def probe(thread: int) -> Lines:
        return ["left.value++;", see("right.value")]

    return [renew, renew, always(draft.pick("left = right;", "right = left;")), probe]


def locks(draft: Draft) -> list[Operation]:
    names = ["lock"] if draft.chance(0.4) else ["lock", "lock", "otherLock"]

    def guarded(thread: int) -> Lines:
        return block(f"synchronized ({monitor(draft, draft.pick(*names))})", draft.accesses(thread))

    return [guarded] * 3


def nested_locks(draft: Draft) -> list[Operation]:
    names = [monitor(draft, "lock"), monitor(draft, "otherLock")]

    def nested(thread: int) -> Lines:
        outer, inner = draft.random.sample(names, 2) if draft.chance(0.8) else names[:1] * 2
        parts = [block(f"synchronized ({inner})", draft.access(thread))]
        if draft.chance(0.5):
            parts.insert(draft.random.randint(0, 1), draft.access(thread))
        return block(f"synchronized ({outer})", [line for part in parts for line in part])

    return [nested] * 2


def waiting(draft: Draft, thread: int, timeout: str) -> Lines:
    wait = interruptible(f"lock.wait({timeout});")
    if draft.chance(0.7):
        wait = block(f"if ({draft.cells[0]} == 0)", wait)
    before = draft.write(thread) if draft.chance(0.2) else []
    return block(f"synchronized ({monitor(draft, 'lock')})", [*before, *wait, *draft.read(thread)])


def notifying(draft: Draft) -> Lines:
    lines = [f"{draft.cells[0]} = {draft.value()};", f"lock.{draft.pick('notify', 'notify', 'notifyAll')}();"]
    return block(f"synchronized ({monitor(draft, 'lock')})", draft.random.sample(lines, 2))


def waits(draft: Draft) -> list[Operation]:
    return [lambda thread: waiting(draft, thread, ""), lambda thread: notifying(draft)]


def timeouts(draft: Draft) -> list[Operation]:
    def timed_join(thread: int) -> Lines:
        other = draft.other(thread)
        return interruptible(f"{other}.join(2);", see_whether(f"{other}.isAlive()"))

    return [lambda thread: waiting(draft, thread, "1"), lambda thread: notifying(draft), timed_join]


def pauses(draft: Draft) -> list[Operation]:
    return [always(*interruptible("Thread.sleep(1);")), always("Thread.yield();"), draft.access]


def joins(draft: Draft) -> list[Operation]:
    return [lambda thread: interruptible(f"{draft.other(thread)}.join();", *draft.access(thread)), draft.access]


def liveness(draft: Draft) -> list[Operation]:
    def alive(thread: int) -> Lines:
        return [*draft.read(thread), see_whether(f"{draft.other(thread)}.isAlive()")]

    def state(thread: int) -> Lines:
        ordinal = f"{draft.other(thread)}.getState().ordinal()"
        if draft.threads == 2:
            return [see(ordinal)]
        # Two threads can block each other in the JDK's own bookkeeping, which the policies make atomic.
        name = draft.fresh("state")
        return [f"int {name} = {ordinal};", see(f"{name} == 2 ? 1 : {name}")]

    return [alive, state, draft.write]


def interrupts(draft: Draft) -> list[Operation]:
    def interrupt(thread: int) -> Lines:
        return [f"{draft.other(thread)}.interrupt();"]

    def poll(thread: int) -> Lines:
        return [see_whether(draft.pick("Thread.interrupted()", f"{draft.other(thread)}.isInterrupted()"))]

    def pause(thread: int) -> Lines:
        return waiting(draft, thread, "") if draft.chance(0.6) else interruptible("Thread.sleep(1);")

    return [interrupt, interrupt, poll, pause]


def bounded_loops(draft: Draft) -> list[Operation]:
    def loop(thread: int) -> Lines:
        turn = draft.fresh("turn")
        return block(f"for (int {turn} = 0; {turn} < 2; {turn}++)", draft.access(thread))

    def branch(thread: int) -> Lines:
        return block(f"if ({draft.cell()} {draft.pick('==', '!=')} 0)", draft.access(thread))

    return [loop, branch]


def spin_loops(draft: Draft) -> list[Operation]:
    draft.finite = False

    def spin(thread: int) -> Lines:
        body = ["Thread.yield();"] if draft.chance(0.3) else []
        return block(f"while ({draft.cell()} == 0)", body) + draft.read(thread)

    return [spin, draft.write, draft.write]


def endless_loops(draft: Draft) -> list[Operation]:
    thread, cell = draft.worker(), draft.cell()
    shape = draft.pick("idle", "toggle", "guarded", "watch", "allocate")
    toggle = [f"{cell} = {cell} == 0 ? 1 : 0;"]
    body: Lines = []
    if shape == "toggle":
        body = toggle
    elif shape == "guarded":
        body = block(f"synchronized ({monitor(draft, 'lock')})", toggle)
    elif shape == "watch":
        body = [f"seen = {cell};", draft.report(thread)]
    elif shape == "allocate":
        draft.declare("static Box newest;")
        draft.finals.append("newest == null ? 0 : 1")
        body = ["newest = new Box();"]
    draft.endings[thread] = block("while (true)", body)
    draft.endless.add(thread)
    draft.finite = False
    if draft.chance(0.5):
        draft.daemons.add(thread)
    return fields(draft)


def daemons(draft: Draft) -> list[Operation]:
    draft.daemons.add(draft.worker())
    return fields(draft)


def exits(draft: Draft) -> list[Operation]:
    thread = draft.random.randrange(draft.threads)
    call = [draft.pick("System.exit(0);", "System.exit(0);", "Runtime.getRuntime().halt(0);")]
    ending = block(f"if ({draft.cell()} != 0)", call) if draft.chance(0.4) else draft.write(thread) + call
    draft.endings.setdefault(thread, ending)
    return fields(draft)


def failures(draft: Draft) -> list[Operation]:
    thread = draft.random.randrange(draft.threads)
    # An error ends its path. The yield lets the others first do all that they can, in every mode alike.
    throw = ["Thread.yield();", f'throw new IllegalStateException("t{thread}");']
    draft.endings.setdefault(thread, block(f"if ({draft.cell()} % 2 == {draft.random.randrange(2)})", throw))
    return fields(draft)


def initialisers(draft: Draft) -> list[Operation]:
    draft.add_cell("x", CELLS["x"])
    shape = draft.pick("apart", "chain", "cycle", "cycle", "subclass", "subclass cycle")
    uses = {
        "First": "Second.value" if "cycle" in shape or shape == "chain" else "x",
        "Second": "First.value" if shape == "cycle" else "x",
    }
    for name, used in uses.items():
        steps = [f"value = {used} + 1;", draft.pick(f"x = {draft.value()};", "x++;", "value++;")]
        parent = " extends First" if name == "Second" and "subclass" in shape else ""
        body = ["static int value;", "", *block("static", draft.random.sample(steps, 2))]
        draft.declare("\n".join(block(f"static class {name}{parent}", body)))
    return [always(see("First.value")), always(see("Second.value")), draft.access]


def choices(draft: Draft) -> list[Operation]:
    def choose_value(thread: int) -> Lines:
        return [f"{draft.cell()} = Verify.getInt(0, 1);"]

    def choose_branch(thread: int) -> Lines:
        return block("if (Verify.getBoolean())", draft.access(thread))

    return [choose_value, choose_branch, draft.read]


def pruning(draft: Draft) -> list[Operation]:
    def ignore(thread: int) -> Lines:
        return [f"Verify.ignoreIf({draft.cell()} {draft.pick('==', '!=')} 0);"]

    return [ignore, draft.read, draft.write, draft.write]


def atomic_sections(draft: Draft) -> list[Operation]:
    def section(thread: int) -> Lines:
        return ["Verify.beginAtomic();", *draft.access(thread), *draft.access(thread), "Verify.endAtomic();"]

    return [section, draft.access]


FEATURES = [
    *[fields, bulk_copies, escapes, escapes, aliases, locks, locks, nested_locks, waits, waits, timeouts, pauses],
    *[joins, liveness, interrupts, bounded_loops, spin_loops, endless_loops, daemons, exits, failures],
    *[initialisers, choices, pruning, atomic_sections],
]


def generate(seed: int) -> Program:
    draft = Draft("core", seed, share_with_three_threads=0.35)
    draft.declare(BOX)
    for cell in draft.random.sample(list(CELLS), draft.random.randint(1, 2)):
        draft.add_cell(cell, CELLS[cell])
    if "gift.value" in draft.cells:
        draft.setup.append("Box gift = new Box();")
    if draft.chance(0.15):
        draft.setup += draft.write(0)
    features = list(dict.fromkeys(draft.random.sample(FEATURES, draft.random.choice([1, 2, 2, 3]))))
    operations = [operation for feature in features for operation in feature(draft)]
    if draft.chance(0.4):
        operations.append(draft.access)
    if draft.threads == 2:
        budgets = [draft.random.randint(2, 5) for _ in range(2)]
    else:
        budgets = [draft.random.randint(0, 2), draft.random.randint(2, 3), draft.random.randint(2, 3)]
    return draft.finish([feature.__name__ for feature in features], draft.deal(operations, budgets))
