"""The axioms of the memory model decide the classic litmus tests as the literature does, and cupper follows them."""
import sys
import unittest
from dataclasses import replace

from support import BUILD, CUPPER, ROOT, CupperTest

GENERATED = ROOT / "tests/generated"
sys.path.insert(0, str(GENERATED))
import litmus_shapes  # noqa: E402
from litmus import Litmus, Op, parse  # noqa: E402
from memory_axioms import outcomes  # noqa: E402

# What the capitals in a test stand for: the mode of a write and a read, and a fence after a write, after a read.
STRENGTHS = {
    "plain": {"W": "", "R": "", "WF": "", "RF": ""},
    "opaque": {"W": "opaque", "R": "opaque", "WF": "", "RF": ""},
    "release": {"W": "release", "R": "acquire", "WF": "", "RF": ""},
    "volatile": {"W": "volatile", "R": "volatile", "WF": "", "RF": ""},
    "light fences": {"W": "opaque", "R": "opaque", "WF": "fence release", "RF": "fence acquire; fence release"},
    "full fences": {"W": "opaque", "R": "opaque", "WF": "fence full", "RF": "fence full"},
}
RELAXED = {"plain", "opaque"}
NOT_SEQUENTIAL = {*RELAXED, "release", "light fences"}

# A test, the outcome that no interleaving has, and the strengths that allow it.
CLASSICS = {
    "MP": ("write x 1 W; WF; write y 1 W | a = read y R; RF; b = read x R", "a=1 b=0", RELAXED),
    "S": ("write x 2 W; WF; write y 1 W | a = read y R; RF; write x 1 W", "a=1 x=2", RELAXED),
    "WRC": ("write x 1 W | a = read x R; RF; write y 1 W | b = read y R; RF; c = read x R", "a=1 b=1 c=0", RELAXED),
    "ISA2": ("write x 1 W; WF; write y 1 W | a = read y R; RF; write z 1 W | b = read z R; RF; c = read x R",
             "a=1 b=1 c=0", RELAXED),
    "SB": ("write x 1 W; WF; a = read y R | write y 1 W; WF; b = read x R", "a=0 b=0", NOT_SEQUENTIAL),
    "R": ("write x 1 W; WF; write y 1 W | write y 2 W; WF; a = read x R", "a=0 y=2", NOT_SEQUENTIAL),
    "2+2W": ("write x 1 W; WF; write y 2 W | write y 1 W; WF; write x 2 W", "x=1 y=1", NOT_SEQUENTIAL),
    "RWC": ("write x 1 W | a = read x R; RF; b = read y R | write y 1 W; WF; c = read x R", "a=1 b=0 c=0",
            NOT_SEQUENTIAL),
    "IRIW": ("write x 1 W | write y 1 W | a = read x R; RF; b = read y R | c = read y R; RF; d = read x R",
             "a=1 b=0 c=1 d=0", NOT_SEQUENTIAL),
    "CoRR": ("write x 1 W | a = read x R; RF; b = read x R", "a=1 b=0", {"plain"}),
    "CoWW": ("write x 1 W; WF; write x 2 W", "x=1", set()),
    "CoRW": ("a = read x R; RF; write x 1 W | write x 2 W", "a=2 x=2", set()),
    # The JLS allows these two for plain accesses. The model does not.
    "CoWR": ("write x 1 W; WF; a = read x R | write x 2 W; WF; b = read x R", "a=2 b=1", set()),
    "LB": ("a = read x R; RF; write y 1 W | b = read y R; RF; write x 1 W", "a=1 b=1", set()),
}

PUBLISH, CONSUME = "write x 1; write y 1 release", "a = read y acquire; b = read x"
ALLOWED = {
    "MP without the acquire": (f"{PUBLISH} | a = read y opaque; b = read x", "a=1 b=0"),
    "MP without the release": (f"write x 1; write y 1 opaque | {CONSUME}", "a=1 b=0"),
    "MP with the fence too late": (f"write x 1; write y 1; fence release | {CONSUME}", "a=1 b=0"),
    "MP with two locks": (
        "write x 1; lock m; unlock m; write y 1 | a = read y; lock n; unlock n; b = read x",
        "a=1 b=0",
    ),
    "a write ends a release sequence": (f"{PUBLISH}; write y 2 opaque | {CONSUME}", "a=2 b=0"),
    "a failed comparison releases nothing":
        (f"write x 1; c = compareAndSet y 5 6 volatile; write y 1 opaque | {CONSUME}", "a=1 b=0"),
    "an acquiring update releases nothing": (f"write x 1; c = getAndAdd y 1 acquire | {CONSUME}", "a=1 b=0"),
    "SB with one fence": ("write x 1; fence full; a = read y | write y 1; b = read x", "a=0 b=0"),
    "a plain write overtakes a volatile one": ("write x 1 volatile; write y 1 | a = read y; b = read x volatile", "a=1 b=0"),
    "SB with lazySet":
        ("write x 1 release; a = read y volatile | write y 1 volatile; b = read x volatile", "a=0 b=0"),
}
FORBIDDEN = {
    "MP of plain data": (f"{PUBLISH} | {CONSUME}", "a=1 b=0"),
    "MP with a condition": (f"{PUBLISH} | {CONSUME} if a == 1", "b=0"),
    "MP with fences and a plain flag":
        ("write x 1; fence release; write y 1 | a = read y; fence acquire; b = read x", "a=1 b=0"),
    "MP with a lock": ("write x 1; lock m; write y 1; unlock m | lock m; a = read y; unlock m; b = read x", "a=1 b=0"),
    "a release sequence": (f"{PUBLISH} | c = compareAndSet y 1 2 | {CONSUME}", "a=2 b=0"),
    "a volatile read acquires from overwritten writes":
        ("write x 1; write y 1 volatile | c = read y opaque; write y 2 volatile | a = read y volatile; b = read x",
         "c=1 a=2 b=0"),
    "SB with a fence against volatiles":
        ("write x 1; fence full; a = read y | write y 1 volatile; b = read x volatile", "a=0 b=0"),
    "SB with updates of a third variable":
        ("write x 1; c = getAndAdd z 1 volatile; a = read y | write y 1; d = getAndAdd z 1 volatile; b = read x",
         "a=0 b=0"),
    "SB with volatiles that are overtaken":
        ("write x 1 volatile; write z 1; a = read y volatile | write y 1 volatile; write z 2; b = read x volatile",
         "a=0 b=0"),
    "a lost update": ("a = getAndAdd x 1 acquire | b = getAndAdd x 1 release", "x=1"),
    "two winners": ("a = compareAndSet x 0 1 | b = compareAndSet x 0 2", "a=1 b=1"),
    "overlapping sections": (
        "lock m; a = read x; write x 1; unlock m | lock m; b = read x; write x 2; unlock m",
        "a=0 b=0",
    ),
    "out of thin air": ("a = read x; write y 1 if a == 1 | b = read y; write x 1 if b == 1", "a=1"),
    "a stale read after a start": ("write x 1; start 1 | a = read x", "a=0"),
    "a stale read after a join": ("write x 1 | join 0; a = read x", "a=0"),
}


def allows(text: str, values: str, model: str = "java") -> bool:
    return any(set(values.split()) <= set(outcome.split(",")) for outcome in outcomes(parse(text), model))


def at_strength(text: str, strength: str) -> str:
    return " ".join(STRENGTHS[strength].get(word, word) for word in text.replace(";", " ;").split())


def made_volatile(op: Op) -> Op:
    return replace(op, mode="volatile") if op.is_access else op


class Axioms(unittest.TestCase):
    def test_classics_at_each_strength(self) -> None:
        for name, (text, values, allowing) in CLASSICS.items():
            with self.subTest(name):
                self.assertEqual({each for each in STRENGTHS if allows(at_strength(text, each), values)}, allowing)
                self.assertFalse(allows(at_strength(text, "plain"), values, "sc"))

    def test_mixed_modes(self) -> None:
        for name, (text, values) in (ALLOWED | FORBIDDEN).items():
            with self.subTest(name):
                self.assertEqual(allows(text, values), name in ALLOWED)
                self.assertFalse(allows(text, values, "sc"))

    def test_all_outcomes_of_store_buffering(self) -> None:
        litmus = parse(at_strength(CLASSICS["SB"][0], "plain"))
        self.assertEqual(outcomes(litmus, "sc"), {"a=0,b=1,x=1,y=1", "a=1,b=0,x=1,y=1", "a=1,b=1,x=1,y=1"})

    def test_every_interleaving_is_allowed(self) -> None:
        for litmus in map(litmus_shapes.generate, range(100)):
            self.assertLessEqual(outcomes(litmus, "sc"), outcomes(litmus), str(litmus))

    def test_volatile_programs_are_sequentially_consistent(self) -> None:
        for litmus in map(litmus_shapes.generate, range(100)):
            volatile = Litmus(tuple(tuple(map(made_volatile, thread)) for thread in litmus.threads))
            self.assertEqual(outcomes(volatile), outcomes(volatile, "sc"), str(volatile))


class Cupper(CupperTest):
    def compare(self, seed: int, count: int, flags: str, threads: int = 4) -> None:
        self.execute(sys.executable, GENERATED / "run-litmus", "--seed", seed, "--count", count, f"--extra={flags}",
                     "--threads", threads, "--cupper", CUPPER, "--keep", BUILD / "mismatches", status=0, timeout=1800)

    def test_default_model(self) -> None:
        self.compare(1, 80, "")

    def test_without_reductions(self) -> None:
        self.compare(101, 20, "--no-reduction", threads=2)

    def test_sequential_consistency(self) -> None:
        self.compare(201, 30, "--memory-model sc")
