"""Holds a command, with all its threads and child processes, to an amount of CPU time."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from libraries import Failure

TICKS_IN_A_SECOND = os.sysconf("SC_CLK_TCK")
CPU_SECONDS_TO_WIND_UP = 2.0
MOST_IDLE_SECONDS = 120.0
cancelled = threading.Event()


@dataclass(frozen=True)
class Ending:
    cpu_seconds: float
    status: int | None  # None if it had to be interrupted


class SessionClock:
    """The CPU time of the processes in one session, those that have ended included."""

    def __init__(self, session: int) -> None:
        self.session = session
        self.own_ticks: dict[int, int] = {}
        self.ticks = 0

    def seconds(self) -> float:
        with_children = 0
        for process in filter(str.isdigit, os.listdir("/proc")):
            try:
                # The fields of proc(5) from the third on. The second is a name, which may hold anything.
                fields = Path("/proc", process, "stat").read_bytes().rpartition(b")")[2].split()
            except OSError:
                continue
            if int(fields[3]) == self.session:
                user, system, children_user, children_system = map(int, fields[11:15])
                self.own_ticks[int(process)] = user + system
                with_children += user + system + children_user + children_system
        # The first sum lacks children that nobody waited for, and the second those that lived between two looks.
        self.ticks = max(self.ticks, with_children, sum(self.own_ticks.values()))
        return self.ticks / TICKS_IN_A_SECOND


def ends_within(child: subprocess.Popen[bytes], clock: SessionClock, cpu_seconds: float) -> bool:
    """The child is not reaped, so that the clock can still read it."""
    last_used, last_busy = 0.0, time.monotonic()
    while not os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        used = clock.seconds()
        if used >= cpu_seconds:
            return False
        if used > last_used:
            last_used, last_busy = used, time.monotonic()
        elif time.monotonic() - last_busy > MOST_IDLE_SECONDS:
            raise Failure(f"no CPU time was used for {MOST_IDLE_SECONDS:g} s by {child.args!r}")
        if cancelled.wait(min(0.5, 0.02 + (cpu_seconds - used) / (os.cpu_count() or 1))):
            raise Failure("cancelled")
    return True


def run_for(cpu_seconds: float, command: Sequence[str | Path], folder: Path, log: Path) -> Ending:
    """Run the command until it ends or has used the time. Then it is interrupted, as by Ctrl-C."""
    with log.open("ab") as sink:
        child = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=sink, stderr=sink, start_new_session=True
        )
    clock = SessionClock(child.pid)
    try:
        has_ended = ends_within(child, clock, cpu_seconds)
        if not has_ended:
            os.kill(child.pid, signal.SIGINT)
            ends_within(child, clock, cpu_seconds + CPU_SECONDS_TO_WIND_UP)
        used = clock.seconds()
    finally:
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        child.wait()
    return Ending(used, child.returncode if has_ended else None)
