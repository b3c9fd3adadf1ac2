"""Programs on java.util.concurrent get the verdict that their names say, on each JDK, in a search of bounded size."""
import json
import re

from support import JARS, JDKS, ROOT, CupperTest, compile

SOURCES = sorted((ROOT / "tests/e2e/library").glob("*.java"))
GUAVA = JARS / "guava.jar"
OPTIONS = {"Last": ["--timeouts", "last"], "Spuriously": ["--spurious-wakeups"]}
OUTCOMES = {"ok": [], "fails": [("exception", "java.lang.AssertionError")], "deadlocks": [("deadlock", None)]}

# Without its policy, each part of the library passes this.
MOST_STATES = 150_000
# Any of its threads may help with any stage. The real code takes millions.
MORE_STATES = {"okFanOut": 600_000}
# It iterates over a map that grows under contention, so the map's count is real code.
MORE_STATES["okMapGrows"] = 1_600_000


class Library(CupperTest):
    def check_all(self, name, *options):
        text = (ROOT / f"tests/e2e/library/{name}.java").read_text(encoding="utf-8")
        scenarios = re.findall(rf"static void (({'|'.join(OUTCOMES)})\w+)\(\)", text)
        self.assertTrue(scenarios)
        for release, home in JDKS.items():
            sources = [path for path in SOURCES if release >= 25 or path.stem != "VirtualThreads"]
            classes = compile(sources, home, [GUAVA])
            for method, outcome in scenarios if (classes / f"{name}.class").exists() else []:
                with self.subTest(method, jdk=release):
                    more = next((flags for ending, flags in OPTIONS.items() if method.endswith(ending)), [])
                    self.cupper("check", "--java-home", home, "-cp", f"{classes}:{GUAVA}", "-j", 1, "--time-limit", 100,
                                "--json", "result.json", *options, *more, "Scenario", f"{name}.{method}",
                                status=int(outcome != "ok"))
                    self.judge(outcome, MORE_STATES.get(method, MOST_STATES))

    def judge(self, outcome, most_states):
        result = json.loads((self.scratch / "result.json").read_text())
        errors = result["errors"]
        self.assertEqual([(error["kind"], error.get("exception")) for error in errors], OUTCOMES[outcome])
        self.assertLess(result["statistics"]["states"], most_states)
        for error in errors:
            self.cupper("replay", error["replay"], status=1)

    def test_caches_of_the_jdk_have_no_races(self):
        self.check_all("Caches", "--races")

    def test_containers(self):
        self.check_all("Containers")

    def test_futures(self):
        self.check_all("Futures")

    def test_guava(self):
        self.check_all("Guava")

    def test_locks(self):
        self.check_all("Locks")

    def test_pools(self):
        self.check_all("Pools")

    def test_services(self):
        self.check_all("Services")

    def test_virtual_threads(self):
        self.check_all("VirtualThreads")

    def test_waits(self):
        self.check_all("Waits")
