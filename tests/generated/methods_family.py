"""Programs around one public method of a class that a policy covers, beside other calls, timeouts and interrupts.

The methods are found by reflection, so a seed's program depends on the JDK. Seeds go round the subjects, and for each
subject round its methods. The last outcome of a path holds what all threads saw together.
"""

import os
import random
import re
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template

from draft import Program
from subjects import ARGUMENTS, CONCURRENT, SUBJECTS, TIMEOUT, Receiver, Subject

HERE = Path(__file__).resolve().parent
ALTERNATIVES = re.compile(r"\{(?!\s)([^{}]*\|[^{}]*)\}")
WORK = (
    "return who();",
    "return who();",
    "return ++x;",
    "return Thread.currentThread().isInterrupted() ? 8 : 9;",
)
# Which value they return is up to the clock; its sign is not.
GIVE_TIME = ("awaitNanos",)


@dataclass(frozen=True)
class Method:
    receiver: Receiver
    result: str
    name: str
    parameters: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.receiver.class_name}.{self.name}({', '.join(self.parameters)})"


def tool(name: str) -> str:
    return f"{os.environ['JAVA_HOME']}/bin/{name}" if os.environ.get("JAVA_HOME") else name


@cache
def subjects() -> list[tuple[Subject, list[Method]]]:
    """Those that this JDK has, with their public methods."""
    names = {CONCURRENT + receiver.class_name for subject in SUBJECTS for receiver in subject.receivers}
    command = [tool("java"), "-XX:TieredStopAtLevel=1", str(HERE / "PublicMethods.java"), *names]
    release, *lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    rows = [line.split() for line in sorted(set(lines))]
    found = []
    for subject in SUBJECTS:
        methods = [
            Method(receiver, result, name, tuple(parameters))
            for receiver in subject.receivers
            for owner, result, name, *parameters in rows
            if owner == CONCURRENT + receiver.class_name
        ]
        random.Random(subject.name).shuffle(methods)
        if subject.release <= int(release):
            found.append((subject, methods))
    return found


def choose(text: str, chance: random.Random) -> str:
    count = 1
    while count:
        text, count = ALTERNATIVES.subn(lambda match: chance.choice(match[1].split("|")), text)
    return text


def call(subject: Subject, method: Method) -> str:
    """Raises KeyError if there is no argument for one of its parameters."""
    known = {**ARGUMENTS, **subject.arguments}
    arguments: list[str] = []
    for index, kind in enumerate(method.parameters):
        if kind == "TimeUnit" and index and f"{method.name}:long" not in known:
            arguments[-1] = TIMEOUT
        else:
            arguments.append(known.get(f"{method.name}:{kind}") or known[kind])
    text = f"{method.receiver.variable}.{method.name}({', '.join(arguments)})"
    if method.name in GIVE_TIME:
        text += " > 0"
    return method.receiver.around.replace("@", f"{text};" if method.result == "void" else f"see({text});")


def caught(statements: str) -> str:
    return f"try {{ {statements} }} catch (Exception failure) {{ see(failure); }}"


def program(subject: Subject, seed: int, title: str, hands: list[list[str]], chance: random.Random) -> Program:
    turns = [f"if (number == {number}) {caught(text)}" for number, hand in enumerate(hands) for text in hand]
    parts = {
        "members": subject.members.replace("\n", "\n    "),
        "work": chance.choice(WORK),
        # Initialising the classes of streams takes too many steps to interleave.
        "prelude": subject.prelude + " digest(new ConcurrentLinkedQueue().stream());" * ("tream(" in "".join(turns)),
        "starts": " ".join(f"t{number}.start();" for number in range(1, len(hands))),
        "turns": "\n            ".join(turns),
        "ending": subject.ending,
    }
    name = f"Methods{seed}"
    template = Template((HERE / "Methods.java.in").read_text())
    chosen = {key: choose(text, chance) for key, text in parts.items()}
    source = template.substitute(chosen, name=name, seed=seed, title=title)
    # Otherwise the real code can lose a signal to a fork-join worker that retires, which docs/policies.md leaves out.
    is_patient = subject.forks or "Async(" in source or chance.random() < 0.25
    return Program(
        name,
        "methods",
        seed,
        source,
        finite=False,
        only_mode="no-policies",
        real_code_is_large=subject.is_large or len(hands) > 2,
        options=("--timeouts", "last") if is_patient else (),
    )


def generate(seed: int) -> Program:
    lap, index = divmod(seed, len(subjects()))
    subject, methods = subjects()[index]
    method = methods[lap % len(methods)]
    chance = random.Random(f"methods {seed}")
    threads = 3 if not subject.is_large and chance.random() < 0.15 else 2
    sizes = [1 if threads == 3 else chance.choice((1, 1, 2) if subject.is_large else (1, 2, 2)) for _ in range(threads)]
    hands: list[list[str]] = [[] for _ in sizes]
    places = [number for number, size in enumerate(sizes) for _ in range(size)]
    calls = [call(subject, method)]
    for _ in places[1:]:
        if chance.random() < 0.25:
            calls.append(call(subject, chance.choice([method, chance.choice(methods)])))
        else:
            calls.append(chance.choice(subject.staples))
    chance.shuffle(calls)
    for number, text in zip(places, calls):
        hands[number].append(text)
    if chance.random() < 0.3:
        sender, other = chance.sample(range(threads), 2)
        target = sender if chance.random() < 0.25 else other
        hands[sender].insert(chance.randint(0, len(hands[sender])), f"t{target}.interrupt();")
    return program(subject, seed, str(method), hands, chance)


def write_every_call(folder: Path) -> None:
    """For each subject a program that calls all its methods, to be compiled and not run."""
    folder.mkdir(parents=True)
    for seed, (subject, methods) in enumerate(subjects()):
        hands = [[call(subject, method) for method in methods], list(subject.staples)]
        whole = program(subject, seed, subject.name, hands, random.Random(seed))
        (folder / f"{whole.name}.java").write_text(whole.source)


if __name__ == "__main__":
    write_every_call(Path(sys.argv[1]))
