"""The targets, their seeds, and what a folder of inputs does to them on the real JVM."""

import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
MOST_BYTES = 4096  # libFuzzer's default
HEAP = "-Xmx512m"


class Failure(Exception):
    """Something broke, so that the figures would mean nothing."""


def debian_jars(*names: str) -> tuple[Path, ...]:
    return tuple(Path(f"/usr/share/java/{name}.jar") for name in names)


def class_path(*entries: Path) -> str:
    return ":".join(map(str, entries))


@dataclass(frozen=True)
class Target:
    name: str
    main_class: str
    jars: tuple[Path, ...]  # their branches count
    hang_seconds: int = 5  # for Jazzer, whose first run also has to instrument the library


TARGETS = (
    Target("zip", "ZipTarget", debian_jars("commons-compress")),
    Target("tar", "TarTarget", debian_jars("commons-compress")),
    Target("jackson", "JacksonTarget", debian_jars("jackson-databind", "jackson-core", "jackson-annotations"), 30),
    Target("bcel", "BcelTarget", debian_jars("bcel")),
    Target("gson", "GsonTarget", debian_jars("gson")),
    Target("jsoup", "JsoupTarget", debian_jars("jsoup")),
    Target("snakeyaml", "SnakeYamlTarget", debian_jars("snakeyaml")),
    Target("xz", "XzTarget", debian_jars("xz")),
)
JACOCO = debian_jars("org.jacoco.core", "asm-all")


def output_of(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode != 0:
        raise Failure(f"exit {done.returncode} from {' '.join(map(str, command))}\n{done.stderr[-2000:]}")
    return done.stdout


@dataclass(frozen=True)
class Workshop:
    """A folder with the compiled targets and their seeds."""

    folder: Path

    @property
    def classes(self) -> Path:
        return self.folder / "classes"

    def seeds(self, target: Target) -> Path:
        return self.folder / "seeds" / target.name

    def build(self) -> None:
        jars = [*JACOCO, *(jar for target in TARGETS for jar in target.jars)]
        for jar in jars:
            if not jar.exists():
                raise Failure(f"{jar} is missing; `tools/install-packages bench` installs it")
        output_of("javac", "-g", "--release", "17", "-d", self.classes, "-cp", class_path(*jars), *HERE.rglob("*.java"))
        output_of("java", "-Duser.timezone=UTC", "-cp", class_path(self.classes, *jars), "Seeds", self.folder / "seeds")

    def measure(self, target: Target, folders: Iterable[Path]) -> tuple[int, list[str]]:
        """The branches that the inputs cover, and their distinct crashes."""
        java = ["java", "-ea", HEAP, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-OmitStackTraceInFastThrow"]
        measure = ["-cp", class_path(self.classes, *JACOCO), "Measure", target.main_class, class_path(*target.jars)]
        branches, *crashes = output_of(*java, *measure, *folders).splitlines()
        return int(branches), crashes
