"""The section on jcstress tests, which lie outside this repository.

The environment variable JCSTRESS gives their class path, with jcstress's annotations and result classes on it.
"""

import os
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sections import Bench, row, table
from tools import GIVE_UP_SECONDS, Failure

SIGNS_OF_TEST = (b"Lorg/openjdk/jcstress/annotations/JCStressTest;", b"RuntimeVisibleAnnotations")
COLUMNS = (
    *("tests", "forbidden reached", "undeclared reached", "other errors"),
    *("interesting reached", "interesting not reached", "incomplete"),
)


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    remarks: list[str] = field(default_factory=list)

    def add(self, column: str, test: str, remark: str) -> None:
        self.counts[column] += 1
        self.remarks.append(f"- {column}: `{test}`, {remark}")


def class_files(entry: Path) -> Iterator[tuple[str, bytes]]:
    if entry.is_dir():
        yield from ((str(file.relative_to(entry)), file.read_bytes()) for file in entry.rglob("*.class"))
    else:
        with zipfile.ZipFile(entry) as jar:
            yield from ((name, jar.read(name)) for name in jar.namelist() if name.endswith(".class"))


def tests_in(class_path: tuple[Path, ...]) -> list[str]:
    return sorted(
        {
            name.removesuffix(".class").replace("/", ".")
            for entry in class_path
            for name, content in class_files(entry)
            if all(sign in content for sign in SIGNS_OF_TEST)
        }
    )


def count_test(tally: Tally, name: str, result: dict[str, Any]) -> None:
    """The result also has the tests that are nested in this one, which get turns of their own."""
    test = next((each for each in result.get("tests", []) if each["name"] == name), None)
    if not test:
        raise Failure(f"cupper does not take {name} for a jcstress test")
    tally.counts["tests"] += 1
    forbidden = [
        each["outcome"]
        for each in result.get("outcomes", [])
        if each["test"] == name and not each["expect"].startswith("ACCEPTABLE")
    ]
    for outcome in forbidden:
        is_declared = any(each["reached"] and each["expect"] == "FORBIDDEN" for each in test.get("declared", []))
        tally.add("forbidden reached" if is_declared else "undeclared reached", name, f"`{outcome}`")
    for error in result["errors"]:
        is_stale = "STALE" in forbidden and error["kind"] in ("deadlock", "hang")
        if error["test"] == name and error["kind"] != "property" and not is_stale:
            tally.add("other errors", name, error.get("exception") or error["kind"])
    for declared in test.get("declared", []):
        if declared["expect"] != "ACCEPTABLE_INTERESTING":
            continue
        if declared["reached"]:
            tally.counts["interesting reached"] += 1
        else:
            ids = " or ".join(f"`{text}`" if text else "the default" for text in declared["ids"])
            tally.add("interesting not reached", name, ids)
    if test.get("reason"):
        tally.add("incomplete", name, test["reason"])


def jcstress(bench: Bench) -> None:
    if not os.environ.get("JCSTRESS"):
        raise Failure("the section `jcstress` needs JCSTRESS=CLASS_PATH, of compiled jcstress tests")
    class_path = tuple(Path(entry).resolve() for entry in os.environ["JCSTRESS"].split(":"))
    names = tests_in(class_path)
    if not names:
        raise Failure(f"no class in {os.environ['JCSTRESS']} has @JCStressTest")
    cupper, tally = replace(bench.cupper, libraries=class_path), Tally()
    for name in names:
        words = ["--time-limit", str(bench.long_seconds), "--memory-limit", "2G", name]
        count_test(tally, name, cupper.report(words, limit=GIVE_UP_SECONDS, weigh=False)[1])
    method = (
        f"Each test once, on one core, for up to {bench.long_seconds:g} s. "
        "Forbidden outcomes count one by one, and interesting ones by their `@Outcome` annotations."
    )
    table("jcstress tests", method, *COLUMNS)
    row(*(str(tally.counts[column]) for column in COLUMNS))
    print("", *sorted(tally.remarks), sep="\n")


JCSTRESS_SECTIONS = {"jcstress": jcstress}
