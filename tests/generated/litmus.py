"""Litmus programs, and their notation: threads are parted by `|`, operations by `;`.

    write x 1; write y 1 release | a = read y acquire; b = read x if a == 1

An operation is `[REGISTER =] KIND [PLACE] [OPERANDS] [MODE] [if REGISTER == VALUE]`, and plain unless it names a mode.
A write may store a register. Main starts each thread that no other one starts, joins all, and then reads the variables.
"""

from collections.abc import Iterable
from dataclasses import dataclass

COMPARISONS = ("compareAndSet", "compareAndExchange")  # their operands are the expected value and the new one
UPDATES = ("getAndAdd", "getAndSet", *COMPARISONS)
READS, WRITES = ("read", *UPDATES), ("write", *UPDATES)
MODES = ("plain", "opaque", "acquire", "release", "volatile", "full")
SKIPPED = -1  # stays in the register of a read whose condition is false


@dataclass(frozen=True)
class Op:
    kind: str  # an access, or fence, lock, unlock, start or join
    place: str = ""  # a variable, a lock, or the number of a thread
    operands: tuple[int | str, ...] = ()
    mode: str = "plain"
    register: str = ""
    condition: tuple[str, int] | None = None

    @property
    def is_access(self) -> bool:
        return self.kind in READS or self.kind in WRITES

    def __str__(self) -> str:
        words = [f"{self.register} =" if self.register else "", self.kind, self.place, *map(str, self.operands)]
        words.append("" if self.mode == "plain" else self.mode)
        words.append(f"if {self.condition[0]} == {self.condition[1]}" if self.condition else "")
        return " ".join(filter(None, words))


@dataclass(frozen=True)
class Litmus:
    threads: tuple[tuple[Op, ...], ...]

    @property
    def ops(self) -> list[Op]:
        return [op for thread in self.threads for op in thread]

    @property
    def registers(self) -> list[str]:
        return sorted(op.register for op in self.ops if op.register)

    @property
    def variables(self) -> list[str]:
        return sorted({op.place for op in self.ops if op.is_access})

    def __str__(self) -> str:
        return " | ".join("; ".join(map(str, thread)) for thread in self.threads)


def outcome(values: Iterable[tuple[str, int]]) -> str:
    """Of the registers and the variables, as in `a=1,b=0,x=1`."""
    return ",".join(f"{name}={value}" for name, value in sorted(values))


def parse_op(text: str) -> Op:
    text, _, condition = text.partition(" if ")
    register, _, text = text.rpartition("=")
    kind, *words = text.split()
    mode = words.pop() if words and words[-1] in MODES else "plain"
    operands: list[int | str] = [int(word) if word.isdigit() else word for word in words[1:]]
    tested, _, value = condition.partition("==")
    guard = (tested.strip(), int(value)) if condition else None
    return Op(kind, words[0] if words else "", tuple(operands), mode, register.strip(), guard)


def parse(text: str) -> Litmus:
    return Litmus(tuple(tuple(parse_op(op) for op in thread.split(";") if op.strip()) for thread in text.split("|")))
