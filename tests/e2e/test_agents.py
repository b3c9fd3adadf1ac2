"""Agents: -javaagent, attaching to oneself, transformers, redefinition, and Mockito's inline maker."""
import json
import re
import zipfile

from support import JARS, JDK, JDKS, QUICK_JVM, ROOT, CupperTest, compile

FOLDER = ROOT / "tests/e2e/agents"
STATUS = {"ok": 0, "fails": 1, "incomplete": 3}
LIMITS = ["--memory-limit", "1G", "--time-limit", 100]
MOCKITO = [JARS / f"{name}.jar" for name in ("mockito-core", "byte-buddy", "byte-buddy-agent", "objenesis")]
MANIFEST = ("Manifest-Version: 1.0\r\nPremain-Class: Agent \r\nAgent-Class: Agent\r\nCan-Redefine-Classes: true\r\n"
            "Can-Retransform-Classes: TRUE\r\nBoot-Class-Path: missing.jar on%20boot.jar\r\n")


def scenarios(source):
    found = re.findall(rf"void (({'|'.join(STATUS)})\w+)\(", (FOLDER / source).read_text())
    assert found
    return found


class AgentTest(CupperTest):
    def check(self, outcome, *arguments):
        self.cupper("check", "-j", 1, *LIMITS, "--json", "result.json", *arguments, status=STATUS[outcome])
        result = json.loads((self.scratch / "result.json").read_text())
        if outcome == "fails":
            self.assertEqual(result["errors"][0]["exception"], "java.lang.AssertionError")
            self.assertIn("AssertionError", self.cupper("replay", result["errors"][0]["replay"], status=1).stdout)
        return result


class Agents(AgentTest):
    def setUp(self):
        super().setUp()
        agent = compile([FOLDER / "Agent.java"])
        self.classes = compile([FOLDER / "Subject.java"], class_path=[agent])
        self.jar("agent.jar", {"META-INF/MANIFEST.MF": MANIFEST, **{p.name: p.read_bytes() for p in agent.iterdir()}})
        on_boot = (self.classes / "TargetBase.class").read_bytes().replace(b"TargetBase", b"OnBootPath")
        self.jar("on boot.jar", {"OnBootPath.class": on_boot})

    def jar(self, name, entries):
        with zipfile.ZipFile(self.scratch / name, "w") as jar:
            for entry, content in entries.items():
                jar.writestr(entry, content)

    def compare(self, method, *flags):
        for release, home in JDKS.items():
            with self.subTest(jdk=release):
                words = [*flags, "-cp", self.classes, "Subject", method]
                expected = self.execute(home / "bin/java", *QUICK_JVM, *words, status=0).stdout
                self.assertEqual(self.cupper("run", "--java-home", home, *LIMITS, *words, status=0).stdout, expected)
                self.check("ok", "--java-home", home, *words)

    def test_transformers_see_loading(self):
        self.compare("printLoading", "-javaagent:agent.jar=early")

    def test_redefinition(self):
        self.compare("printRedefinition", "-javaagent:agent.jar")

    def test_classes_of_the_jdk(self):
        self.compare("printJdkClasses", "-javaagent:agent.jar")

    def test_questions(self):
        self.compare("printQuestions", "-javaagent:agent.jar")

    def test_class_paths(self):
        self.compare("printPaths", "-javaagent:agent.jar")

    def test_attaching(self):
        self.classes = f"{self.classes}:agent.jar"
        self.compare("printAttached", "-Djdk.attach.allowAttachSelf=true")
        refused = self.cupper("run", *LIMITS, "-cp", self.classes, "Subject", "printAttached", status=1)
        self.assertIn("Can not attach to current VM", refused.stderr)

    def test_launcher_agent(self):
        manifest = f"Main-Class: Subject\nLauncher-Agent-Class: Agent\nClass-Path: agent.jar\n{MANIFEST}"
        self.jar("own.jar", {"META-INF/MANIFEST.MF": manifest, **{p.name: p.read_bytes() for p in self.classes.iterdir()}})
        words = ["-jar", "own.jar", "printRedefinition"]
        expected = self.execute(JDK / "bin/java", *QUICK_JVM, *words, status=0).stdout
        self.assertEqual(self.cupper("run", *LIMITS, *words, status=0).stdout, expected)

    def test_explore_and_infer_see_the_new_code(self):
        classes = self.compile({"Target.java": """
            public class Target {
                public static void main(String[] args) throws Exception {
                    if (System.in.read() == 'x' && "first".startsWith("e")) throw new IllegalStateException();
                }
            }""", "Calls.java": """
            public class Calls {
                public static void main(String[] args) { for (int i = 0; i < 9; i++) TargetSum.of(i); }
            }

            class TargetSum {
                static int of(int n) { return n + "first".charAt(0); }
            }"""})
        words = [*LIMITS, "-javaagent:agent.jar=early", "-cp", classes]
        found = self.cupper("explore", "-j", 1, "--stdin", "--size", 1, *words, "Target", status=1)
        self.assertIn("IllegalStateException", found.stdout)
        self.assertIn('n + "early"', self.cupper("infer", *words, "Calls", status=0).stdout)

    def test_each_path_has_its_own_code(self):
        for method, outcome in scenarios("Subject.java"):
            with self.subTest(method):
                agent = "-javaagent:agent.jar" + ("=early" if method.endswith("Early") else "")
                result = self.check(outcome, agent, "-cp", self.classes, "Subject", method)
                if outcome == "incomplete":
                    self.assertIn("changes the members of TargetWithMember", result["reason"])

    def test_bad_agents(self):
        self.write("damaged.jar", "no zip")
        for jar in ("on boot.jar", "damaged.jar", "missing.jar"):
            with self.subTest(jar):
                done = self.cupper("run", *LIMITS, f"-javaagent:{jar}", "-cp", self.classes, "Subject", status=2)
                self.assertIn(jar, done.stderr)
        done = self.cupper("run", *LIMITS, "-javaagent:agent.jar=fails", "-cp", self.classes, "Subject", status=1)
        self.assertIn("the agent fails", done.stderr)
        done = self.cupper("run", *LIMITS, "-javaagent:agent.jar=early", "-cp", self.classes, "Absent", status=2)
        self.assertIn("class Absent is not on the class path", done.stderr)


class InlineMocks(AgentTest):
    def test_verdicts(self):
        self.write("plugins/mockito-extensions/org.mockito.plugins.MockMaker", "mock-maker-inline\n")
        classes = compile([FOLDER / "Mocks.java"], class_path=MOCKITO, options=["--release", "8"])
        words = ["-Dnet.bytebuddy.experimental=true", "-cp", ":".join(map(str, [classes, "plugins", *MOCKITO])), "Mocks"]
        for method, outcome in scenarios("Mocks.java"):
            for home in JDKS.values() if method == "okJdkClass" else [JDK]:
                with self.subTest(method, jdk=home):
                    self.check(outcome, "--java-home", home, *words, method)
