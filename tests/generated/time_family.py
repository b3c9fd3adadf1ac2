"""Programs that sleep, poll, spin, time out and may hang. Each is also a plan, which time_model.py can search."""

import random
from dataclasses import dataclass, replace

from draft import REPORT, Lines, Program, block, indent, see, see_whether

DURATIONS = (10, 20, 30, 40, 70, 100, 1000)  # in milliseconds, on both sides of the allowance for stalls
NESTED = (("monitor", 0), ("monitor", 1), ("leave", 1), ("leave", 0))


@dataclass(frozen=True)
class Op:
    kind: str
    target: int = 0  # a variable or a lock
    value: int = 0
    duration: int = 0


@dataclass(frozen=True)
class Plan:
    threads: tuple[tuple[Op, ...], ...]  # main starts the others first, and joins all but a daemon last
    has_daemon: bool  # the last thread is one, and repeats its operations for ever
    timeouts: str

    def reads_clock(self) -> bool:
        return any(op.kind == "watch" for ops in self.threads for op in ops)


def draw_ops(draws: random.Random, may_nest: bool = True) -> list[Op]:
    kind = draws.choice(
        ["write"] * 6 + ["read"] * 3 + ["sleep"] * 3 + ["spin", "poll", "await", "await", "open", "watch", "try"]
        + ["monitor", "lock"] * may_nest
    )
    op = Op(kind, draws.randrange(2), draws.choice((1, 1, 2)) if kind == "write" else 1, draws.choice(DURATIONS))
    if kind == "monitor":
        inner = draw_ops(draws, False) if draws.random() < 0.5 else []
        if not inner:
            inner = [Op("monitor", 1 - op.target), Op("leave", 1 - op.target)]
        return [op, *inner, Op("leave", op.target)]
    if kind == "lock":
        inner = [each for each in draw_ops(draws, False) if each.kind != "try"]
        return [op, *inner, Op("unlock")]
    return [op]


def plan(seed: int) -> Plan:
    draws = random.Random(f"time {seed}")
    timeouts = "last" if draws.random() < 0.75 else "any"
    threads = [
        tuple(op for _ in range(draws.randint(1, 3)) for op in draw_ops(draws)) for _ in range(draws.randint(2, 3))
    ]
    if draws.random() < 0.1:  # the makings of a cycle
        for first in range(2):
            threads[first] += tuple(Op(kind, first ^ inner) for kind, inner in NESTED)
    if any(op.kind == "watch" for ops in threads for op in ops):  # beside the clock, a loop of waits has no last state
        threads = [tuple(replace(op, kind="spin") if op.kind == "poll" else op for op in ops) for ops in threads]
    elif len(threads) == 2 and draws.random() < 0.4:
        chore = draws.choice([(), (Op("write", draws.randrange(2), 1),)])
        return Plan((*threads, (Op("sleep", duration=draws.choice(DURATIONS)), *chore)), True, timeouts)
    return Plan(tuple(threads), False, timeouts)


def java(op: Op, number: int) -> Lines:
    variable, time = f"v{op.target}", f"{op.duration}, TimeUnit.MILLISECONDS"
    unmet = f"{variable} != {op.value}"
    return {
        "write": [f"{variable} = {op.value};"],
        "read": [see(variable)],
        "sleep": [f"Thread.sleep({op.duration});"],
        "spin": [f"while ({unmet}) Thread.{'yield' if op.duration < 40 else 'onSpinWait'}();"],
        "poll": [f"while ({unmet}) Thread.sleep({op.duration});"],
        "await": [see_whether(f"latch.await({time})")],
        "open": ["latch.countDown();"],
        "watch": [
            f"long end{number} = System.nanoTime() + {op.duration}_000_000L;",
            f"boolean met{number};",
            f"while (!(met{number} = !({unmet})) && System.nanoTime() - end{number} < 0) Thread.yield();",
            see_whether(f"met{number}"),
        ],
        "try": [f"if (lock.tryLock({time})) {{", "lock.unlock();", see("1"), "} else {", see("0"), "}"],
        "monitor": [f"synchronized (monitor{op.target}) {{"],
        "leave": ["}"],
        "lock": ["lock.lock();"],
        "unlock": ["lock.unlock();"],
    }[op.kind]


def generate(seed: int) -> Program:
    planned, name = plan(seed), f"Time{seed}"
    count = len(planned.threads)
    members = [
        "static volatile int v0, v1;",
        "static final Object monitor0 = new Object(), monitor1 = new Object();",
        "static final ReentrantLock lock = new ReentrantLock();",
        "static final CountDownLatch latch = new CountDownLatch(1);",
    ]
    main = ['report("start", 1);']
    for thread, ops in enumerate(planned.threads):
        body = [line for number, op in enumerate(ops) for line in java(op, number)]
        is_daemon = planned.has_daemon and thread == count - 1
        body = block("while (true)", body) if is_daemon else ["long seen = 1;", *body, f'report("t{thread}", seen);']
        guarded = ["try {", *body, "} catch (Exception failure) {", "throw new AssertionError(failure);", "}"]
        members += block(f"static void run{thread}()", guarded)
        if thread:
            main += [f"Thread t{thread} = new Thread({name}::run{thread});"]
            main += [f"t{thread}.setDaemon({str(is_daemon).lower()});", f"t{thread}.start();"]
    main += ["run0();", *[f"t{thread}.join();" for thread in range(1, count - planned.has_daemon)]]
    members += block("public static void main(String[] args) throws InterruptedException", main)
    head = [
        f"// Family time, seed {seed}: --timeouts {planned.timeouts}.",
        "import gov.nasa.jpf.vm.Verify;",
        *[f"import java.util.concurrent{package}.*;" for package in ("", ".locks")],
    ]
    text = "\n".join(head + block(f"public class {name}", [*members, REPORT]))
    return Program(name, "time", seed, indent(text), finite=False, options=("--timeouts", planned.timeouts))
