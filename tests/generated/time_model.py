"""The rules for time and hangs once more, by brute force on a plan of time_family.py, and with no code of cupper's.

The unreduced search shares those rules with the reduced one, so it cannot show a fault in them. This can.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from time_family import Op, Plan

STALL, GRAIN = 50, 10
FREE = -1
T = TypeVar("T")


class Runner(NamedTuple):
    at: int = 0
    seen: int = 1
    left: int | None = None  # of the wait or the deadline loop that it is in
    has_looked: bool = False  # in a loop: it has read the variable, and is about to sleep or to read the clock


class State(NamedTuple):
    runners: tuple[Runner, ...]
    variables: tuple[int, ...] = (0, 0)
    owners: tuple[int, ...] = (FREE, FREE, FREE)  # of the two monitors and the lock
    is_open: bool = False
    stalled: int = 0


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def reachable(start: State, successors: Callable[[State], list[State]]) -> set[State]:
    found, waiting = {start}, [start]
    while waiting:
        for successor in successors(waiting.pop()):
            if successor not in found:
                found.add(successor)
                waiting.append(successor)
    return found


class Model:
    """A lenient one may stall for any time, up to and including the allowance, as readings of the clock can show."""

    def __init__(self, plan: Plan, is_lenient: bool = False) -> None:
        self.plan, self.is_lenient = plan, is_lenient
        self.users = len(plan.threads) - plan.has_daemon
        self.idle: dict[State, bool] = {}

    def op_of(self, state: State, thread: int) -> Op | None:
        ops, at = self.plan.threads[thread], state.runners[thread].at
        return ops[at] if at < len(ops) else None

    def step(self, state: State, thread: int, ignores_time: bool) -> Iterator[State]:
        """What one thread can do while the clock stands still. If it `ignores_time`, any wait may expire."""
        op, runner = self.op_of(state, thread), state.runners[thread]
        if not op:
            return

        def become(**changes: int | None) -> State:
            changed = runner._replace(**changes)  # type: ignore[arg-type]
            return state._replace(runners=replaced(state.runners, thread, changed))

        def done(observed: int | None = None) -> State:
            at = runner.at + 1 if thread < self.users else (runner.at + 1) % len(self.plan.threads[thread])
            seen = runner.seen if observed is None else runner.seen * 10 + observed
            return become(at=at, seen=seen, left=None, has_looked=False)

        is_met = state.variables[op.target] == op.value
        may_expire = runner.left is not None and (ignores_time or runner.left == 0)
        armed = become(left=1 if ignores_time else op.duration)
        place = 2 if op.kind in ("lock", "unlock", "try") else op.target
        if op.kind == "write":
            yield done()._replace(variables=replaced(state.variables, op.target, op.value))
        elif op.kind == "read":
            yield done(state.variables[op.target])
        elif op.kind == "open":
            yield done()._replace(is_open=True)
        elif op.kind in ("leave", "unlock"):
            yield done()._replace(owners=replaced(state.owners, place, FREE))
        elif op.kind in ("monitor", "lock"):
            if state.owners[place] == FREE:
                yield done()._replace(owners=replaced(state.owners, place, thread))
        elif op.kind == "spin":
            yield done() if is_met else state
        elif op.kind == "poll" and not runner.has_looked:
            yield done() if is_met else become(has_looked=True)
        elif op.kind == "await" and state.is_open:
            yield done(1)
        elif op.kind == "try" and state.owners[place] == FREE:
            yield become(has_looked=True, left=None)._replace(owners=replaced(state.owners, place, thread))
        elif op.kind == "try" and runner.has_looked:
            yield done(1)._replace(owners=replaced(state.owners, place, FREE))
        elif runner.left is None:
            yield armed
        elif op.kind == "watch" and not runner.has_looked:
            yield done(1) if is_met else become(has_looked=True)
        else:
            if op.kind == "watch" and runner.left:
                yield become(has_looked=False)
            if may_expire and op.kind == "poll":
                yield become(has_looked=False, left=None)
            elif may_expire:
                yield done(None if op.kind == "sleep" else 0)

    def has_ended(self, state: State) -> bool:
        return not any(self.op_of(state, thread) for thread in range(self.users))

    def has_lock_cycle(self, state: State) -> bool:
        def holder(thread: int) -> int:
            op = self.op_of(state, thread) if thread != FREE else None
            return state.owners[2 if op.kind == "lock" else op.target] if op and op.kind in ("monitor", "lock") else FREE

        return any(thread in (holder(holder(thread)), holder(holder(holder(thread)))) for thread in range(self.users))

    def steps(self, state: State, ignores_time: bool = False) -> list[State]:
        if self.has_ended(state) or self.has_lock_cycle(state):
            return []
        return [after for thread in range(len(state.runners)) for after in self.step(state, thread, ignores_time)]

    def timeless_steps(self, state: State) -> list[State]:
        return self.steps(state, True)

    def is_idle(self, state: State) -> bool:
        if state not in self.idle:
            self.idle[state] = all(state in reachable(other, self.steps) for other in reachable(state, self.steps))
        return self.idle[state]

    def timed_steps(self, state: State) -> list[State]:
        successors = self.steps(state)
        waits = sorted(runner.left for runner in state.runners if runner.left)
        if waits and not self.has_ended(state) and not self.has_lock_cycle(state):
            is_idle = self.is_idle(state._replace(stalled=0))
            passing = GRAIN if self.is_lenient and not is_idle else waits[0]
            stalled = state.stalled + (0 if is_idle else passing)
            runners = tuple(each._replace(left=each.left and each.left - passing) for each in state.runners)
            if stalled < STALL + self.is_lenient:
                successors.append(state._replace(runners=runners, stalled=stalled))
        return successors

    def outcomes(self) -> set[str]:
        start = State(tuple(Runner() for _ in self.plan.threads))
        states = reachable(start, self.timed_steps if self.plan.timeouts == "last" else self.timeless_steps)
        found = {"seen start 1"}
        for state in states:
            found |= {f"seen t{n} {state.runners[n].seen}" for n in range(self.users) if not self.op_of(state, n)}
        for state in {without_time(state) for state in states}:
            if not self.has_ended(state) and not self.timeless_steps(state):
                found.add("deadlock")
            elif "hang" not in found and all(map(self.timeless_steps, reachable(state, self.timeless_steps))):
                found.add("hang")
        return found


def without_time(state: State) -> State:
    runners = tuple(Runner(each.at, 1, None if each.left is None else 1, each.has_looked) for each in state.runners)
    return state._replace(runners=runners, stalled=0)
