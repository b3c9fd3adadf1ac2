"""The memory model as axioms over whole executions, with no code or data structure of cupper's.

An execution is its events, the write that each read reads from (rf), and an order of each variable's writes (mo). It is
allowed if some total order T of its events, which extends program order, starts, joins, rf and the order of critical
sections, satisfies the axioms. Happens-before is hb.

T itself is never built. The axioms ask only about some pairs of events, so both orders of each such pair are tried, and
T exists if no cycle results. A further ordered pair can only forbid more, so what fails on a part of T fails for good.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, permutations, product

from litmus import COMPARISONS, READS, SKIPPED, WRITES, Litmus, Op, outcome

INITIAL = -1  # the initial write of whichever variable is meant; other events have the index of their operation
Edge = tuple[int, int]
Order = dict[int, frozenset[int]]  # transitive: all that comes before each event
Chain = tuple[int, ...]  # the writes to one variable in mo, from INITIAL on


def extended(order: Order, edges: Iterable[Edge]) -> Order | None:
    """None if that makes a cycle."""
    for first, second in edges:
        if first == second or second in order[first]:
            return None
        if first not in order[second]:
            gain = order[first] | {first}
            order = {e: before | gain if e == second or second in before else before for e, before in order.items()}
    return order


@dataclass(frozen=True)
class Execution:
    """All but mo and T."""

    events: dict[int, Op]  # those whose condition held
    program_order: frozenset[Edge]
    thread_order: Order  # program order, starts and joins
    rf: dict[int, int]
    written: dict[int, int]  # the value of each write and successful update
    registers: dict[str, int]
    late: frozenset[str] = frozenset()  # see late_variables

    def having(self, kinds: tuple[str, ...], *modes: str) -> list[int]:
        """A failed comparison is no write."""
        events = [e for e, op in self.events.items() if op.kind in kinds and (not modes or op.mode in modes)]
        return [e for e in events if e in self.written] if kinds == WRITES else events

    def fences(self, mode: str) -> list[int]:
        return self.having(("fence",), mode, "full")

    def is_plain(self, read: int) -> bool:
        """Even a plain update is opaque."""
        return self.events[read].kind == "read" and self.events[read].mode == "plain"

    def share_place(self, first: int, second: int) -> bool:
        return self.events[first].place == self.events[second].place

    def chains(self, variable: str) -> list[Chain]:
        """Each mo in which every successful update comes straight after the write that it reads."""
        writes = [w for w in self.written if self.events[w].place == variable]
        chains = [(INITIAL, *chain) for chain in permutations(writes)]
        return [chain for chain in chains if all(self.rf.get(w, last) == last for last, w in zip(chain, chain[1:]))]

    def lock_choices(self) -> list[tuple[Edge, Edge]]:
        """Of two critical sections of one lock, either ends before the other begins."""
        unlocks = self.having(("unlock",))
        ends = {e: min(u for u in unlocks if u > e and self.share_place(e, u)) for e in self.having(("lock",))}
        return [((ends[a], b), (ends[b], a)) for a, b in combinations(ends, 2) if self.share_place(a, b)]


def late_variables(litmus: Litmus) -> frozenset[str]:
    """Those with a volatile write that a later write of its thread may overtake, and those of
    read_after_race. Only their volatile accesses have an order apart from T."""
    users = {name: [thread for thread in litmus.threads if any(op.is_access and op.place == name for op in thread)]
             for name in litmus.variables}  # fmt: skip
    late = read_after_race(litmus)
    for thread in litmus.threads * len(litmus.ops):
        written: set[str] = set()
        for op in thread:
            if op.kind in ("lock", "join") or op.mode == "full":
                written = written if op.condition else set()
            elif not op.is_access or len(users[op.place]) == 1:
                continue
            elif op.kind == "write":
                late |= written if op.mode in ("plain", "opaque") or (op.mode == "volatile" and op.place in late) else set()
                written |= {op.place} if op.mode == "volatile" else set()
            elif (op.kind != "read" or op.mode == "volatile") and not op.condition:
                written = set()
    return frozenset(late)


def read_after_race(litmus: Litmus) -> set[str]:
    """The variables with a volatile read that an earlier plain or opaque read of its thread may sink below."""
    late: set[str] = set()
    for thread in litmus.threads:
        foreign = {op.place for other in litmus.threads if other is not thread for op in other if op.kind in WRITES}
        has_raced = False
        for op in thread:
            if op.kind in READS and op.place in foreign:
                late |= {op.place} if has_raced and op.mode == "volatile" else set()
                has_raced |= op.mode in ("plain", "opaque", "release")
            is_fence = op.kind == "fence" and op.mode != "release"
            if not op.condition and (is_fence or op.kind in ("lock", "join") or (op.kind, op.mode) == ("write", "volatile")):
                has_raced = False
    return late


def executions(litmus: Litmus) -> Iterator[Execution]:
    ops = litmus.ops
    numbers = iter(range(len(ops)))
    threads = [[next(numbers) for _ in thread] for thread in litmus.threads]
    program_order = frozenset(pair for thread in threads for pair in combinations(thread, 2))
    edges = list(program_order)
    for e, op in enumerate(ops):
        if op.kind in ("start", "join"):
            edges += [(e, other) if op.kind == "start" else (other, e) for other in threads[int(op.place)]]
    thread_order = extended(dict.fromkeys(range(len(ops)), frozenset()), edges)
    assert thread_order is not None, "the threads wait for each other"
    reads = [e for e, op in enumerate(ops) if op.kind in READS]
    writes = [e for e, op in enumerate(ops) if op.kind in WRITES]
    sources = [[INITIAL, *[w for w in writes if ops[w].place == ops[r].place]] for r in reads]
    late = late_variables(litmus)
    for choice in product(*sources):
        rf = dict(zip(reads, choice))
        needs = {e: before | {rf.get(e, INITIAL)} - {INITIAL} for e, before in thread_order.items()}
        try:
            sequence = list(TopologicalSorter(needs).static_order())
        except CycleError:
            continue
        if execution := evaluate({e: ops[e] for e in sequence}, rf, program_order, thread_order):
            yield replace(execution, late=late)


def evaluate(ops: dict[int, Op], rf: dict[int, int], program_order: frozenset[Edge], order: Order) -> Execution | None:
    """Works out the values, given each operation after those it depends on. None if a read's write does not happen."""
    events: dict[int, Op] = {}
    written: dict[int, int] = {}
    registers = {op.register: SKIPPED for op in ops.values() if op.register}
    for e, op in ops.items():
        source = rf.get(e, INITIAL)
        if op.condition and registers[op.condition[0]] != op.condition[1]:
            if source != INITIAL:
                return None  # one choice for a skipped read is enough
            continue
        if source != INITIAL and source not in written:
            return None
        events[e] = op
        old = written.get(source, 0)
        operands = [registers[operand] if isinstance(operand, str) else operand for operand in op.operands]
        if op.kind in WRITES and (op.kind not in COMPARISONS or old == operands[0]):
            written[e] = operands[-1] + (old if op.kind == "getAndAdd" else 0)
        if op.register:
            registers[op.register] = int(e in written) if op.kind == "compareAndSet" else old
    return Execution(events, program_order, order, {r: rf[r] for r in rf if r in events}, written, registers)


class SequentialConsistency:
    def __init__(self, execution: Execution) -> None:
        self.execution = execution

    def choices(self) -> list[tuple[Edge, Edge]]:
        """Pairs of edges, of which T must have one."""
        return self.execution.lock_choices()

    def demands(self, chain: Chain) -> list[Edge]:
        """What this mo asks of T: it has the writes in that order, and each read before the next write."""
        run = self.execution
        successor = dict(zip(chain, chain[1:]))
        overwritten = [(r, successor[w]) for r, w in run.rf.items() if w in successor and r != successor[w]]
        return [*zip(chain[1:], chain[2:]), *[(r, w) for r, w in overwritten if run.share_place(r, w)]]

    def coherence(self, total: Order, mo: tuple[Chain, ...]) -> set[Edge] | None:
        """What this T asks of mo, given as much of that as is chosen. None if no mo will do."""
        return set()


class JavaModel:
    def __init__(self, execution: Execution) -> None:
        self.execution = execution
        self.volatile_writes = execution.having(WRITES, "volatile")
        self.volatile_reads = execution.having(READS, "volatile")
        self.full_fences = execution.fences("full")
        self.acquire_fences = execution.fences("acquire")
        accesses = product(self.volatile_writes, self.volatile_reads)
        handovers = product(execution.having(("unlock",)), execution.having(("lock",)))
        # These synchronise if T has them in this order.
        pairs = [(w, r) for w, r in accesses if w != r and execution.share_place(w, r)]
        self.volatile_pairs = [(w, r) for w, r in pairs if execution.events[w].place not in execution.late]
        self.lock_pairs = [pair for pair in handovers if execution.share_place(*pair)]
        self.fence_pairs = list(permutations(self.full_fences, 2))
        self.release_pairs = list(self.releases_to_acquires())

    def releases_to_acquires(self) -> Iterator[Edge]:
        run = self.execution
        releases, acquires = run.having(WRITES, "release", "volatile"), run.having(READS, "acquire", "volatile")
        for read, head in run.rf.items():
            targets = [read] * (read in acquires) + [f for f in self.acquire_fences if (read, f) in run.program_order]
            while head != INITIAL:  # back through each write whose release sequence the read reads from
                fences = [f for f in run.fences("release") if (f, head) in run.program_order]
                yield from product([head] * (head in releases) + fences, targets)
                head = run.rf.get(head, INITIAL)

    def choices(self) -> list[tuple[Edge, Edge]]:
        fenced = product(self.full_fences, self.volatile_writes + self.volatile_reads)
        pairs = [*self.volatile_pairs, *self.fence_pairs, *fenced]
        return self.execution.lock_choices() + [((a, b), (b, a)) for a, b in pairs]

    def demands(self, chain: Chain) -> list[Edge]:
        """A volatile write or an update is last in mo when it happens, so what follows it in mo follows it in T."""
        pairs = combinations(chain[1:], 2)
        return [(w, later) for w, later in pairs if w in self.volatile_writes or w in self.execution.rf]

    def volatile_order(self, mo: tuple[Chain, ...]) -> Iterator[Edge]:
        """Between the volatile accesses of each variable: the writes as in mo, and each read after the one it reads."""
        run = self.execution
        for chain in (chain for chain in mo if len(chain) > 1):
            writes = [w for w in chain if w in self.volatile_writes]
            yield from combinations(writes, 2)
            for r in (r for r in self.volatile_reads if run.share_place(r, chain[1])):
                yield from ((w, r) if chain.index(w) <= chain.index(run.rf[r]) else (r, w) for w in writes if w != r)

    def happens_before(self, total: Order, mo: tuple[Chain, ...]) -> Order | None:
        in_order = [(a, b) for a, b in self.volatile_pairs + self.lock_pairs + self.fence_pairs if a in total[b]]
        volatile = [(w, r) for w, r in self.volatile_order(mo) if w in self.volatile_writes and r in self.volatile_reads]
        return extended(self.execution.thread_order, self.release_pairs + in_order + volatile)

    def known(self, event: int, hb: Order, total: Order) -> set[int]:
        run, up_to = self.execution, hb[event] | {event}
        acquired = {e for fence in self.acquire_fences if fence in up_to for e in hb[fence]}
        fenced = {e for fence in self.full_fences if fence in up_to for e in total[fence]}
        writes = {w for w in run.written if w in hb[event]}
        writes |= {w for r, w in run.rf.items() if r in (acquired if run.is_plain(r) else hb[event])}
        return writes | fenced.intersection(self.volatile_writes)

    def coherence(self, total: Order, mo: tuple[Chain, ...]) -> set[Edge] | None:
        run, hb = self.execution, self.happens_before(total, mo)
        if hb is None or extended(hb, self.volatile_order(mo)) is None:
            return None
        known = {e: self.known(e, hb, total) for e in run.events}
        seen = {e: known[e] | {w for r, w in run.rf.items() if r in hb[e]} for e in run.events}
        # Each access has writes that its own write, or the one it reads, may not be mo-before.
        floors = [(w, w, seen[w]) for w in run.written]
        floors += [(r, w, known[r] if run.is_plain(r) else seen[r]) for r, w in run.rf.items()]
        for r in self.volatile_reads:
            floors.append((r, run.rf[r], {w for w, read in self.volatile_pairs if read == r and w in total[r]}))
            floors += [(r, run.rf[r], known[fence]) for fence in self.full_fences if fence in total[r]]
        return {
            (floor, write)
            for access, write, writes in floors
            for floor in writes - {INITIAL, write}
            if run.share_place(floor, access)
        }


Model = SequentialConsistency | JavaModel
MODELS: dict[str, type[Model]] = {"java": JavaModel, "sc": SequentialConsistency}


def respects(chain: Chain, edges: set[Edge]) -> bool:
    return all(chain.index(first) < chain.index(second) for first, second in edges if first in chain)


def can_complete(model: Model, mo: tuple[Chain, ...], total: Order | None) -> bool:
    """Whether the axioms hold for some T that extends this part of one."""
    if total is None:
        return False
    edges = model.coherence(total, mo)
    if edges is None or not all(respects(chain, edges) for chain in mo):
        return False
    for choice in model.choices():
        if not any(first in total[second] for first, second in choice):
            return any(can_complete(model, mo, extended(total, [edge])) for edge in choice)
    return True


def outcomes(litmus: Litmus, model_name: str = "java") -> set[str]:
    """Main has joined every writer, so it reads the last write in mo."""
    found: set[str] = set()
    variables = litmus.variables
    for run in executions(litmus):
        model = MODELS[model_name](run)
        causal = extended(run.thread_order, [(w, r) for r, w in run.rf.items() if w != INITIAL])
        assert causal is not None, "executions() leaves out cycles"
        least = model.coherence(causal, ()) or set()
        candidates = [[chain for chain in run.chains(name) if respects(chain, least)] for name in variables]
        for mo in product(*candidates):
            finals = [(name, run.written.get(chain[-1], 0)) for name, chain in zip(variables, mo)]
            result = outcome([*run.registers.items(), *finals])
            demands = (edge for chain in mo for edge in model.demands(chain))
            if result not in found and can_complete(model, mo, extended(causal, demands)):
                found.add(result)
    return found
