"""The benchmark programs and their sizes."""

from dataclasses import dataclass

# Each about 1.4 times the last. The ladder ends before ConditionQueue's sum would overflow.
ROUNDS = tuple(sorted({round(2 ** (step / 2)) for step in range(30)}))


@dataclass(frozen=True)
class Program:
    name: str
    size: str  # the arguments for time to verdict
    second_size: str  # arguments for which it takes about a second
    ladder: tuple[str, ...]  # ever larger arguments, for the sections that look for a size
    classic: bool = False  # uses only monitors and volatiles
    searches: bool = True  # false where the time goes to the interpreter alone
    jpf_options: tuple[str, ...] = ()


def rounds(template: str) -> tuple[str, ...]:
    return tuple(template.format(count) for count in ROUNDS)


# By default JPF does not switch threads at atomic operations.
BREAK_AT_ATOMICS = ("+vm.shared.never_break_methods=java.util.concurrent.TimeUnit.*",)

PROGRAMS = (
    Program("OrderedForks", "5 1", "8 2", tuple(f"{seats} 2" for seats in range(2, 21)), classic=True),
    Program("MonitorRing", "2 2 1", "2 19 1", rounds("2 {} 1"), classic=True),
    Program("ReadersWriters", "2 2 1", "2 2 6", rounds("2 2 {}"), classic=True),
    Program("FilterLock", "3 2", "3 6", rounds("3 {}"), classic=True),
    Program("BankAudit", "3 3 2", "3 3 11", rounds("3 3 {}"), classic=True),
    Program("CasStack", "3 2", "2 26", rounds("3 {}"), jpf_options=BREAK_AT_ATOMICS),
    Program("ConditionQueue", "2 3 1", "2 91 1", rounds("2 {} 1")),
    Program("MapTally", "3 1 2", "3 8 2", rounds("3 {} 2")),
    Program("AvlSequences", "8 11", "9 12", tuple(f"{steps} {steps + 3}" for steps in range(4, 29))),
    Program("Crunch", "10000 40", "10000 200", rounds("10000 {}"), searches=False),
)

SPIN_SEATS, SPIN_MEALS = 7, 2
