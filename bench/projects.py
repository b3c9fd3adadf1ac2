"""The section on other projects' tests, which lie outside this repository.

The environment variable SUITES names their folder, which docs/figures.md describes.
"""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from sections import Bench, row, table
from tools import GIVE_UP_SECONDS, Cupper, Failure

DEFAULT_OPTIONS = ("--time-limit", "10", "--memory-limit", "2G")
COLUMNS = ("ok", "failed", "met a limit", "unsupported", "incomplete otherwise", "skipped")


@dataclass(frozen=True)
class Outcome:
    test: str
    column: str
    cause: str


def lines_of(path: Path) -> list[str]:
    return [line.strip() for line in path.read_text(encoding="utf-8-sig").splitlines() if line.strip()]


def column_of(verdict: str, reason: str) -> str:
    if verdict != "incomplete":
        return "failed" if verdict == "error" else verdict
    if "unsupported" in reason:
        return "unsupported"
    return "met a limit" if "time limit" in reason or "memory limit" in reason else "incomplete otherwise"


def outcomes(cupper: Cupper, suite: Path) -> Iterator[Outcome]:
    libraries = tuple(suite / entry for line in lines_of(suite / "classpath") for entry in line.split(":"))
    given = " ".join(lines_of(suite / "options")).split() if (suite / "options").exists() else []
    for target in lines_of(suite / "tests"):
        words = [*DEFAULT_OPTIONS, *given, *target.split()]
        done, result = replace(cupper, libraries=libraries).report(words, limit=GIVE_UP_SECONDS, weigh=False)
        if not result.get("tests"):
            raise Failure(f"{suite.name}: {target} has no tests\n{done.tail}")
        errors = {error["test"]: error.get("exception") or error["kind"] for error in result["errors"]}
        for test in result["tests"]:
            reason = test.get("reason") or ""
            yield Outcome(test["name"], column_of(test["verdict"], reason), errors.get(test["name"], reason))


def projects(bench: Bench) -> None:
    if not os.environ.get("SUITES"):
        raise Failure("the section `projects` needs SUITES=FOLDER; docs/figures.md says what that holds")
    suites = sorted(tests.parent for tests in Path(os.environ["SUITES"]).resolve().glob("*/tests"))
    if not suites:
        raise Failure(f"no folder in {os.environ['SUITES']} has a file `tests`")
    table("Other projects' tests", "One run of each target, on one core.", "suite", "tests", *COLUMNS)
    remarks: list[str] = []
    for suite in suites:
        found = list(outcomes(bench.cupper, suite))
        counts = Counter(outcome.column for outcome in found)
        row(suite.name, str(len(found)), *(str(counts[column]) for column in COLUMNS))
        remarks += [
            f"- {suite.name}, `{one.test}`, {one.column}: {one.cause}"
            for one in found
            if one.column not in ("ok", "skipped")
        ]
    print("", *remarks, sep="\n")


PROJECT_SECTIONS = {"projects": projects}
