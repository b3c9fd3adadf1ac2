"""What the end-to-end tests share: the program, the JDKs, a scratch folder and a caching compiler.

    from support import CupperTest

    class Hello(CupperTest):
        def test_prints(self):
            classes = self.compile({"Hello.java": "..."})
            self.assertEqual(self.cupper("run", "-cp", classes, "Hello", status=0).stdout, "hello\\n")

Run one file with `python3 -m unittest discover -s tests/e2e -p test_NAME.py`, or through ctest.
"""
import glob
import hashlib
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CUPPER = Path(os.environ.get("CUPPER", ROOT / "build/cupper")).absolute()
BUILD = CUPPER.parent
API_JAR = BUILD / "cupper-api.jar"
JARS = Path("/usr/share/java")
QUICK_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]

# Compiled classes do not depend on how cupper was built, so all build folders share them.
CACHE = Path(os.environ.get("CUPPER_TEST_CACHE", ROOT / "build-test-cache"))

ENVIRONMENT = {**os.environ, "LC_ALL": "C.UTF-8", "XDG_CACHE_HOME": str(BUILD / "test-cache-home")}

# By default a sanitizer exits with 1, which would pass for "an error was found".
for sanitizer in ("ASAN_OPTIONS", "UBSAN_OPTIONS"):
    ENVIRONMENT[sanitizer] = "exitcode=99:" + os.environ.get(sanitizer, "")
# Up to GCC 13, the leak check now and then misreads the thread-local block of a loaded library, such as Z3, and crashes.
ENVIRONMENT["ASAN_OPTIONS"] += ":intercept_tls_get_addr=0"


def jdk(release):
    """JAVA17_HOME or the like, else the JDK of that release in the usual place, else None."""
    named = os.environ.get(f"JAVA{release}_HOME")
    homes = [named] if named else sorted(glob.glob(f"/usr/lib/jvm/*-{release}-*"))
    return next((Path(home).resolve() for home in homes if os.path.exists(f"{home}/bin/javac")), None)


JDKS = {release: home for release in (17, 21, 25) if (home := jdk(release))}
if not JDKS:
    raise SystemExit("the tests need JDK 17, 21 or 25: set JAVA17_HOME or the like")
JDK = JDKS[min(JDKS)]
ENVIRONMENT["JAVA_HOME"] = str(JDK)


def execute(command, cwd, timeout=120, env=None, input=b""):
    """Run to the end. `env` adds to the environment; the output is text with its line ends as they were."""
    done = subprocess.run([str(word) for word in command], cwd=cwd, timeout=timeout, capture_output=True,
                          input=input.encode() if isinstance(input, str) else input,
                          env={**ENVIRONMENT, **{key: str(value) for key, value in (env or {}).items()}})
    done.stdout, done.stderr = (data.decode(errors="backslashreplace") for data in (done.stdout, done.stderr))
    return done


def cache_entry(home, *parts):
    """The cache's folder for what this JDK makes of these inputs. It may not exist yet."""
    identity = (str(home), (home / "lib/modules").stat().st_mtime_ns, parts)
    CACHE.mkdir(parents=True, exist_ok=True)
    return CACHE / hashlib.sha256(repr(identity).encode()).hexdigest()[:24]


def publish(folder, entry):
    """Make a finished folder the cache entry, unless another process got there first."""
    try:
        folder.rename(entry)
    except OSError:
        if not entry.is_dir():
            raise


def compile(sources, home=JDK, class_path=(), options=()):
    """The folder, not to be written to, with the classes of `sources`: {"a/B.java": text}, or a list of paths."""
    if not isinstance(sources, dict):
        sources = {Path(path).name: Path(path).read_text(encoding="utf-8") for path in sources}
    class_path = [str(entry) for entry in class_path]
    entry = cache_entry(home, sorted(sources.items()), class_path, list(options))
    if not entry.exists():
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            for name, text in sources.items():
                Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
                Path(scratch, name).write_text(text, encoding="utf-8")
            done = execute([home / "bin/javac", *(f"-J{flag}" for flag in QUICK_JVM), "-g", "-proc:none", "-encoding",
                            "UTF-8", "-cp", ":".join([str(API_JAR), *class_path]), "-d", "out", *options, *sources],
                           scratch, 300)
            if done.returncode:
                raise AssertionError(f"javac failed:\n{done.stderr}")
            publish(Path(scratch, "out"), entry)
    return entry


def stored_replay(file, class_path):
    """The text of a replay file of JDK 17 that was stored without its paths."""
    version = re.search(r'JAVA_VERSION="(.*)"', (JDKS[17] / "release").read_text())[1]
    replay = json.loads(file.read_text())
    replay["launch"].update(java_home=str(JDKS[17]), class_path=str(class_path))
    replay["program"] = {"jdk": version, "classes": []}
    return json.dumps(replay)


class CupperTest(unittest.TestCase):
    """Gives each test an empty working folder, `self.scratch`."""

    def setUp(self):
        self.scratch = Path(tempfile.mkdtemp(prefix="cupper-test-")).resolve()
        self.addCleanup(shutil.rmtree, self.scratch, ignore_errors=True)

    def write(self, name, content):
        path = self.scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def compile(self, sources, **settings):
        """A private copy of the classes, in `self.scratch / "classes"`."""
        return Path(shutil.copytree(compile(sources, **settings), self.scratch / "classes", dirs_exist_ok=True))

    def execute(self, *command, status=None, cwd=None, **settings):
        done = execute(command, cwd or self.scratch, **settings)
        if status is not None:
            self.assertEqual(done.returncode, status, f"{done.args}\n{done.stdout}\n{done.stderr}")
        return done

    def cupper(self, *arguments, **settings):
        return self.execute(CUPPER, *arguments, **settings)
