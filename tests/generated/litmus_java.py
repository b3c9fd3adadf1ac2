"""Writes a litmus program as Java. The seed picks what carries each variable and each lock.

A thread keeps its registers in locals, and leaves them in fields that only main reads, after its joins. So the report
of an outcome orders nothing.
"""

from dataclasses import dataclass

from draft import REPORT, Lines, Program, Seeded, block
from litmus import SKIPPED, UPDATES, Litmus, Op
from sketch import handle

ATOMICS = {"int": "AtomicInteger", "long": "AtomicLong", "boolean": "AtomicBoolean", "Object": "AtomicReference"}
BOTH_HALVES = "0x100000001L"  # a long has its value in each, so a torn one would show
TOKENS = 10  # references that stand for values; null is 0

DECODERS = f"""static int number(int value) {{ return value; }}
static int number(boolean value) {{ return value ? 1 : 0; }}
static int number(long value) {{ return value % {BOTH_HALVES} == 0 ? (int) value : 999; }}
static int number(Object value) {{
for (int i = 0; i < TOKENS.length; i++) if (value == TOKENS[i]) return i;
return 999;
}}"""


def method(op: Op, home: str) -> str:
    suffix = "" if op.mode == "plain" else op.mode.capitalize()
    if op.kind in ("read", "write"):
        if home != "handle":
            suffix = {"plain": "Plain", "volatile": ""}.get(op.mode, suffix)
        return ("get" if op.kind == "read" else "set") + suffix
    if op.mode == "volatile":
        return op.kind
    return f"weakCompareAndSet{op.mode.capitalize()}" if op.kind == "compareAndSet" else op.kind + suffix


def suits_atomic(op: Op) -> bool:
    return op.kind not in ("getAndAdd", "getAndSet") or op.mode == "volatile"


def suits_updater(op: Op) -> bool:
    return op.mode == "volatile" and op.kind != "compareAndExchange" or (op.kind, op.mode) == ("write", "release")


@dataclass(frozen=True)
class Carrier:
    type: str
    declaration: str
    home: str  # of the methods: handle, atomic or updater
    receiver: str
    coordinates: tuple[str, ...] = ()
    direct: str = ""  # how bytecode names it, if accesses of the declared mode are to be bytecode
    declared_mode: str = "plain"
    uses_synonyms: bool = False

    def encode(self, value: int | str) -> str:
        spellings = {"long": f"{value} * {BOTH_HALVES}", "boolean": f"{value} != 0", "Object": f"TOKENS[{value}]"}
        return spellings.get(self.type, str(value))

    def method(self, op: Op) -> str:
        name = method(op, self.home)
        if name == "setRelease" and (self.home == "updater" or self.home == "atomic" and self.uses_synonyms):
            return "lazySet"
        if name == "compareAndSet" and self.uses_synonyms and self.home != "updater":
            return "weakCompareAndSet" if self.home == "handle" else "weakCompareAndSetVolatile"
        return name

    def expression(self, op: Op) -> str:
        operands = [self.encode(operand) for operand in op.operands]
        if self.direct and op.mode == self.declared_mode and op.kind not in UPDATES:
            return " = ".join([self.direct, *operands])
        call = f"{self.receiver}.{self.method(op)}({', '.join([*self.coordinates, *operands])})"
        return call if op.kind in ("write", "compareAndSet") else f"({self.type}) {call}"


def choose_type(dice: Seeded, ops: list[Op]) -> str:
    values = [value for op in ops for value in op.operands]
    if any(op.kind == "getAndAdd" for op in ops) or any(isinstance(value, str) for value in values):
        return dice.pick("int", "long")
    greatest = max(map(int, values), default=0)
    return dice.pick("int", "long", *["Object"] * (greatest < TOKENS), *["boolean"] * (greatest < 2))


def atomic_carrier(dice: Seeded, name: str, type_name: str) -> Carrier:
    is_array = type_name != "boolean" and dice.chance(0.35)
    owner = ATOMICS[type_name] + "Array" * is_array + "<Object>" * (type_name == "Object")
    declaration = f"static final {owner} {name} = new {owner}({'2' * is_array});"
    return Carrier(type_name, declaration, "atomic", name, ("1",) * is_array, uses_synonyms=dice.chance(0.5))


def choose_carrier(dice: Seeded, name: str, ops: list[Op]) -> Carrier:
    type_name = choose_type(dice, ops)
    kinds = ["static", "static", "instance", "instance", "element"] + ["atomic"] * 2 * all(map(suits_atomic, ops))
    kind = dice.pick(*kinds, *["updater"] * 2 * (type_name != "boolean" and all(map(suits_updater, ops))))
    if kind == "atomic":
        return atomic_carrier(dice, name, type_name)
    is_volatile = kind == "updater" or kind != "element" and dice.chance(0.7 if ops[0].mode == "volatile" else 0.15)
    owner, receiver, home = f"Holder{name.upper()}", name.upper(), "handle"
    field = f"{'static ' * (kind == 'static')}{'volatile ' * is_volatile}{type_name} value;"
    members = [f"static final class {owner} {{ {field} }}", f"static final {owner} {name} = new {owner}();"]
    direct, coordinates = f"{name}.value", [name]
    lookup = f'find{"Static" * (kind == "static")}VarHandle({owner}.class, "value", {type_name}.class)'
    if kind == "static":
        direct, coordinates = f"{owner}.value", []
    if kind == "element":
        direct, coordinates = f"{name}[1]", [name, "1"]
        members = [f"static final {type_name}[] {name} = new {type_name}[2];"]
        members.append(f"static final VarHandle {receiver} = MethodHandles.arrayElementVarHandle({type_name}[].class);")
    elif kind == "updater":
        home, updater, is_reference = "updater", f"{ATOMICS[type_name]}FieldUpdater", type_name == "Object"
        making = f'{updater}.newUpdater({owner}.class, {"Object.class, " * is_reference}"value")'
        members.append(f"static final {updater}<{owner}{', Object' * is_reference}> {receiver} = {making};")
    else:
        members.append(handle(receiver, lookup))
    mode, direct = "volatile" if is_volatile else "plain", direct * dice.chance(0.8)
    return Carrier(type_name, "\n".join(members), home, receiver, tuple(coordinates), direct, mode, dice.chance(0.3))


class Writer:
    def __init__(self, litmus: Litmus, seed: int) -> None:
        self.litmus = litmus
        # Each has dice of its own, so that it mostly stays what it is while a program is shrunk.
        self.carriers = {
            name: choose_carrier(Seeded(name, seed), name, [op for op in litmus.ops if op.place == name])
            for name in litmus.variables
        }
        locks = sorted({op.place for op in litmus.ops if op.kind == "lock"})
        self.locks = {name: Seeded(name, seed).pick("Object", "ReentrantLock") for name in locks}

    def statement(self, op: Op) -> str:
        if op.kind == "fence":
            return f"VarHandle.{op.mode}Fence();"
        if op.kind in ("start", "join"):
            return f"t{op.place}.start();" if op.kind == "start" else f"await(t{op.place});"
        if op.kind in ("lock", "unlock"):
            if self.locks[op.place] == "ReentrantLock":
                return f"{op.place}.{op.kind}();"
            return f"synchronized ({op.place}) {{" if op.kind == "lock" else "}"
        expression = self.carriers[op.place].expression(op)
        return f"{op.register} = number({expression});" if op.register else f"{expression};"

    def worker(self, number: int) -> str:
        ops = self.litmus.threads[number]
        registers = [op.register for op in ops if op.register]
        body = [f"int {register} = {SKIPPED};" for register in registers]
        for op in ops:
            guard = f"if ({op.condition[0]} == {op.condition[1]}) " if op.condition else ""
            body.append(guard + self.statement(op))
        body += [f"this.{register} = {register};" for register in registers]
        members = [*[f"int {register};" for register in registers], *block("public void run()", body)]
        return "\n".join(block(f"static final class Worker{number} extends Thread", members))

    def main(self) -> Lines:
        threads = self.litmus.threads
        nested = [int(op.place) for op in self.litmus.ops if op.kind == "start"]
        own = [number for number in range(len(threads)) if number not in nested]
        # The JDK's code for a third worker's start and end is more than an unreduced search can take.
        is_numbered = any(op.kind in ("start", "join") for op in self.litmus.ops)
        mains_part = [f"t{own.pop()}.run();"] if len(threads) > 2 and not is_numbered else []
        values = {op.register: f"t{n}.{op.register}" for n, ops in enumerate(threads) for op in ops if op.register}
        for name, carrier in self.carriers.items():
            last_read = Op("read", name, mode="volatile" if carrier.home == "updater" else carrier.declared_mode)
            values[name] = f"number({carrier.expression(last_read)})"
        return [
            'report("start", 1);',
            *[f"t{number} = new Worker{number}();" for number in range(len(threads))],
            *[f"t{number}.start();" for number in own],
            *mains_part,
            *[f"await(t{number});" for number in own + nested],
            "StringBuilder all = new StringBuilder();",
            *[f'all.append(",{name}=").append({values[name]});' for name in sorted(values)],
            "report(all.substring(1), 0);",
        ]

    def members(self) -> list[str]:
        numbers = range(len(self.litmus.threads))
        join = ["try {", "thread.join();", "} catch (InterruptedException e) {", "throw new AssertionError(e);", "}"]
        return [
            f"static final Object[] TOKENS = {{null{', new Object()' * (TOKENS - 1)}}};",
            *[carrier.declaration for carrier in self.carriers.values()],
            *[f"static final {kind} {name} = new {kind}();" for name, kind in self.locks.items()],
            "\n".join(f"static Worker{number} t{number};" for number in numbers),
            *map(self.worker, numbers),
            "\n".join(block("public static void main(String[] args)", self.main())),
            "\n".join(block("static void await(Thread thread)", join)),
            DECODERS,
            REPORT,
        ]


def write(litmus: Litmus, seed: int, variant: str = "") -> Program:
    draft = Seeded("litmus", seed)
    draft.name += variant
    source = draft.source([str(litmus)], Writer(litmus, seed).members())
    source = source.replace("import java.", "import java.lang.invoke.*;\nimport java.", 1)
    return Program(draft.name, draft.family, seed, source, finite=True)
