"""Runs cupper, JPF and SPIN, times them, and holds each to the expected verdict."""

import json
import os
import re
import signal
import statistics
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

Command = Sequence[str | Path]

HERE = Path(__file__).resolve().parent
CORES = sorted(os.sched_getaffinity(0))
GIVE_UP_SECONDS = 900.0
REPEAT_BELOW_SECONDS = 5.0
# A failure to link in the guest, or an exception in JPF itself. The groups are its class and its message.
JPF_CANNOT_RUN = (
    r"^java\.lang\.(UnsatisfiedLinkError|NoSuch\w+Error|NoClassDefFoundError|ClassNotFoundException): ([^(\n]*)",
    r"^[\w.]+\.(\w+)(?:: (.*))?\n(?:\tat .*\n)*?\tat gov\.nasa\.jpf\.JPF\.run",
)


class Failure(Exception):
    """A tool broke or gave the wrong verdict, so that its time means nothing."""


class Unfinished(Failure):
    """A tool ran out of time or memory."""


class Unsupported(Failure):
    """JPF crashed, or lacks a class, a method or a native that the program needs."""

    def __init__(self, subject: str, cause: str) -> None:
        super().__init__(f"{subject}: {cause}")
        self.cause = cause


@dataclass(frozen=True)
class Execution:
    seconds: float
    status: int
    output: str
    peak_bytes: int

    @property
    def tail(self) -> str:
        return "\n".join(self.output.strip().splitlines()[-12:])


@dataclass(frozen=True)
class Search:
    seconds: float
    peak_bytes: int
    states: int
    transitions: int

    @property
    def rate(self) -> float:
        return self.transitions / self.seconds


def execute(
    command: Command,
    folder: Path,
    *,
    limit: float = GIVE_UP_SECONDS,
    cores: int = 1,
    weigh: bool = False,
    environment: Mapping[str, str] | None = None,
) -> Execution:
    """Run a command pinned to `cores` cores. Weighing its memory adds a millisecond to its time."""
    output, memory = folder / "output.txt", folder / "memory.txt"
    # A direct child's peak would include this interpreter's own pages.
    prefix: Command = ["time", "--quiet", "--format=%M", f"--output={memory}"] if weigh else []
    words = [str(word) for word in (*prefix, *command)]
    variables = {**os.environ, **(environment or {})}
    os.sched_setaffinity(0, CORES[-cores:])
    with output.open("wb") as sink:
        start = time.perf_counter()
        child = subprocess.Popen(
            words, cwd=folder, env=variables, stdin=subprocess.DEVNULL, stdout=sink, stderr=sink, start_new_session=True
        )

    def stop() -> None:
        if child.poll() is None:
            os.killpg(child.pid, signal.SIGKILL)

    # Waiting with a timeout would poll, and blur the short times.
    alarm = threading.Timer(limit, stop)
    alarm.start()
    try:
        status = child.wait()
        seconds = time.perf_counter() - start
    finally:
        alarm.cancel()
        stop()
    if seconds >= limit:
        raise Unfinished(f"no answer in {limit:g} s from {' '.join(map(str, command))}")
    peak_bytes = int(memory.read_text()) * 1024 if weigh else 0
    return Execution(seconds, status, output.read_text(errors="replace"), peak_bytes)


def succeed(command: Command, folder: Path, *, weigh: bool = False) -> Execution:
    done = execute(command, folder, weigh=weigh)
    if done.status != 0:
        raise Failure(f"exit {done.status} from {' '.join(map(str, command))}\n{done.tail}")
    return done


def number(pattern: str, done: Execution) -> int:
    found = re.search(pattern, done.output)
    if not found:
        raise Failure(f"nothing matches {pattern!r} in\n{done.tail}")
    return round(float(found[1]))


@dataclass(frozen=True)
class Cupper:
    launcher: Path
    java_home: Path
    folder: Path  # holds the compiled programs
    api: Path  # Verify, for the real JVM
    cache: Path
    libraries: tuple[Path, ...] = ()

    def command(self, verb: str) -> list[str | Path]:
        class_path = ":".join(str(entry) for entry in (self.folder, *self.libraries))
        return [self.launcher, verb, "--java-home", self.java_home, "-cp", class_path]

    def report(
        self, target: Sequence[str], *, limit: float, workers: int = 1, weigh: bool = True, cache: Path | None = None
    ) -> tuple[Execution, dict[str, Any]]:
        """Run `cupper check`, and give its JSON result whatever the verdict."""
        report = self.folder / "result.json"
        report.unlink(missing_ok=True)
        command = [*self.command("check"), "-j", str(workers), "--json", report, *target]
        environment = {"XDG_CACHE_HOME": str(cache or self.cache)}
        done = execute(command, self.folder, limit=limit, cores=workers, weigh=weigh, environment=environment)
        if not report.exists():
            raise Failure(f"cupper on {' '.join(target)}: exit {done.status} and no result\n{done.tail}")
        return done, json.loads(report.read_text())

    def check(
        self,
        target: Sequence[str],
        *,
        expect: str = "ok",
        limit: float = GIVE_UP_SECONDS,
        workers: int = 1,
        weigh: bool = True,
        cache: Path | None = None,
    ) -> Search:
        done, result = self.report(target, limit=limit, workers=workers, weigh=weigh, cache=cache)
        subject = f"cupper on {' '.join(target)}"
        verdict = result["errors"][0]["kind"] if result["verdict"] == "error" else result["verdict"]
        if verdict == "incomplete" and "memory" in result["reason"]:
            raise Unfinished(f"{subject}: {result['reason']}")
        if verdict != expect or done.status != (0 if expect == "ok" else 1):
            raise Failure(f"{subject}: expected {expect}, got {verdict} and exit {done.status}\n{done.tail}")
        counts = result["statistics"]
        return Search(done.seconds, done.peak_bytes, counts["states"], counts["transitions"])

    def median(self, target: Sequence[str], runs: int, *, expect: str = "ok", workers: int = 1) -> Search:
        """The first run gives the memory and the counts. If it was short, `runs` more give the time."""
        first = self.check(target, expect=expect, workers=workers)
        if first.seconds >= REPEAT_BELOW_SECONDS:
            return first
        times = [self.check(target, expect=expect, workers=workers, weigh=False).seconds for _ in range(runs)]
        return replace(first, seconds=statistics.median(times))

    def run(self, target: Sequence[str], *, limit: float = GIVE_UP_SECONDS) -> Execution:
        environment = {"XDG_CACHE_HOME": str(self.cache)}
        done = execute([*self.command("run"), *target], self.folder, limit=limit, environment=environment)
        if done.status != 0:
            raise Failure(f"cupper run {' '.join(target)}: exit {done.status}\n{done.tail}")
        return done


@dataclass(frozen=True)
class Jpf:
    launcher: Path
    folder: Path

    def check(self, target: Sequence[str], *, expect: str = "ok", limit: float = GIVE_UP_SECONDS) -> Search:
        done = execute([self.launcher, f"+classpath={self.folder}", *target], self.folder, limit=limit, weigh=True)
        subject = f"JPF on {' '.join(target)}"
        # JPF exits with 0 whatever happened, and says "no errors detected" of a search that it cut short.
        if re.search(r"constraints=[1-9]|out of memory|OutOfMemoryError", done.output):
            raise Unfinished(f"{subject}: the search was cut short")
        if {"ok": "no errors detected", "race": "race for field"}[expect] not in done.output:
            for pattern in JPF_CANNOT_RUN:
                if found := re.search(pattern, done.output, re.M):
                    raise Unsupported(subject, ": ".join(filter(None, found.groups())))
            raise Failure(f"{subject}: expected {expect}\n{done.tail}")
        states = number(r"states: +new=(\d+)", done)
        return Search(done.seconds, done.peak_bytes, states, states + number(r"visited=(\d+)", done))


def spin(seats: int, meals: int, folder: Path) -> Search:
    """Search the Promela model without reduction. Generating and compiling the verifier is not timed."""
    succeed(["spin", f"-DSEATS={seats}", f"-DMEALS={meals}", "-a", HERE / "programs/OrderedForks.pml"], folder)
    succeed(["cc", "-O2", "-w", "-DSAFETY", "-DNOREDUCE", "-DMEMLIM=2048", "-o", "pan", "pan.c"], folder)
    done = succeed([folder / "pan", "-w24"], folder, weigh=True)
    if number(r"errors: (\d+)", done) or re.search("not completed|depth too small", done.output):
        raise Failure(f"SPIN on OrderedForks: expected a complete search without errors\n{done.tail}")
    states, transitions = number(r"(\S+) states, stored", done), number(r"(\S+) transitions \(", done)
    return Search(done.seconds, done.peak_bytes, states, transitions)
