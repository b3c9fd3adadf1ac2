"""The section on what a test costs beyond its own search."""

import resource
import statistics
from dataclasses import dataclass, replace
from pathlib import Path

from sections import Bench, duration, row, table
from tools import Cupper, Failure, succeed

JARS = Path("/usr/share/java")
JUNIT4, JUNIT5, TESTNG = ("junit4",), ("junit-jupiter-api", "junit-jupiter-params"), ("testng",)
FEW, MANY = 10, 60


@dataclass(frozen=True)
class Shape:
    label: str
    jars: tuple[str, ...]
    part: str  # stands once for each test, with its number for NUMBER
    whole: str = "public class Trivial { PARTS }"

    def source(self, count: int) -> str:
        parts = (self.part.replace("NUMBER", str(number)) for number in range(count))
        return self.whole.replace("PARTS", "\n".join(parts))


SHAPES = (
    Shape("JUnit 4", JUNIT4, "@org.junit.Test public void testNUMBER() {}"),
    Shape("JUnit 5", JUNIT5, "@org.junit.jupiter.api.Test void testNUMBER() {}"),
    Shape(
        "JUnit 5, parameterized",
        JUNIT5,
        "NUMBER,",
        """class Trivial {
            @org.junit.jupiter.params.ParameterizedTest
            @org.junit.jupiter.params.provider.ValueSource(ints = { PARTS })
            void test(int number) {}
        }""",
    ),
    Shape(
        "JUnit 5, one class a test", JUNIT5, "class TrivialNUMBER { @org.junit.jupiter.api.Test void test() {} }", "PARTS"
    ),
    Shape("TestNG", TESTNG, "@org.testng.annotations.Test public void testNUMBER() {}"),
)


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_seconds(cupper: Cupper, classes: Path, count: int) -> float:
    start = children_cpu_seconds()
    done, result = cupper.report(["--memory-limit", "1G", str(classes)], limit=120, weigh=False)
    if [test["verdict"] for test in result["tests"]] != ["ok"] * count:
        raise Failure(f"expected {count} tests that are ok\n{done.tail}")
    return children_cpu_seconds() - start


def frameworks(bench: Bench) -> None:
    method = (
        f"CPU time of all processes for a folder of empty tests; median of {bench.runs} runs. "
        "One more test should cost at most 30 ms."
    )
    table("Test frameworks", method, "tests", f"{FEW} tests", f"{MANY} tests", "one more test")
    for index, shape in enumerate(SHAPES):
        cupper = replace(bench.cupper, libraries=tuple(JARS / f"{name}.jar" for name in shape.jars))
        times = []
        for count in (FEW, MANY):
            classes = cupper.folder / f"tests-{index}-{count}"
            classes.mkdir()
            (classes / "Trivial.java").write_text(shape.source(count))
            class_path = ":".join(map(str, cupper.libraries))
            succeed([cupper.java_home / "bin/javac", "-cp", class_path, classes / "Trivial.java"], cupper.folder)
            times.append(statistics.median(cpu_seconds(cupper, classes, count) for _ in range(bench.runs)))
        row(shape.label, *map(duration, times), duration((times[1] - times[0]) / (MANY - FEW)))


FRAMEWORK_SECTIONS = {"frameworks": frameworks}
