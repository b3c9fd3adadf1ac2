"""The examples find their bugs through Maven and Gradle, from an installed cupper. Debian's jars stand in for the network."""
import os
import re
import shutil
import unittest
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from support import BUILD, JARS, ROOT, CupperTest

DEBIAN = Path("/usr/share/maven-repo")
SUREFIRE = max((DEBIAN / "org/apache/maven/surefire/surefire-junit-platform").glob("[0-9]*"), default=None)
# Debian's own Gradle is too old for JUnit 5, so the one on the path is not taken.
GRADLE = os.environ.get("GRADLE")
IS_SANITIZED = bool(re.search(r"^SANITIZE:STRING=.", (BUILD / "CMakeCache.txt").read_text(), re.M))
SETTINGS = ["-Dcupper.options=-j 1 --memory-limit 2G", "-Dcupper.seconds=100"]

MAVEN_SETTINGS = f"""<settings>
  <mirrors><mirror><id>debian</id><mirrorOf>central</mirrorOf><url>{DEBIAN.as_uri()}</url></mirror></mirrors>
</settings>"""

GRADLE_SETTINGS = f"""allprojects {{
    afterEvaluate {{
        repositories.named('MavenRepo') {{ url = uri('{DEBIAN.as_uri()}') }}
        configurations.configureEach {{
            resolutionStrategy.eachDependency {{ if (it.requested.group.startsWith('org.junit')) it.useVersion('debian') }}
        }}
    }}
}}"""


@unittest.skipIf(IS_SANITIZED, "the build tools are slow, and test_jar.py covers the program in the jar")
class BuildTools(CupperTest):
    def example(self, name):
        self.prefix = self.scratch / "my prefix"
        self.execute("cmake", "--install", BUILD, "--prefix", self.prefix, status=0)
        return shutil.copytree(ROOT / "examples" / name, self.scratch / name,
                               ignore=shutil.ignore_patterns("target", "build", ".gradle"))

    def assert_finds(self, done, output, failing, passing, error):
        [report] = output.rglob("TEST-*.xml")
        failures = {case.get("name").removesuffix("()"): case.find("failure")
                    for case in ElementTree.parse(report).iter("testcase") if case.find("error") is None}
        self.assertEqual({name: failure is None for name, failure in failures.items()},
                         {failing: False, **dict.fromkeys(passing, True)}, done.stdout)
        self.assertIn(error, failures[failing].get("message"))
        self.assertIn(error, done.stdout)
        self.assertIn("other.start();", done.stdout)
        [replay] = (output / "cupper").rglob("*.replay")
        self.assertNotIn("jacoco", replay.read_text())
        self.assertIn(error, self.execute(self.prefix / "bin/cupper", "replay", replay, status=1).stdout)

    @unittest.skipUnless(shutil.which("mvn") and SUREFIRE, "needs Debian's maven, with the plug-ins in tools/packages.txt")
    def test_maven(self):
        project = self.example("maven")
        with zipfile.ZipFile(JARS / "org.jacoco.agent.jar") as jar:
            coverage = jar.extract("jacocoagent.jar", self.scratch)
        done = self.execute("mvn", "--batch-mode", "--offline", "-Daether.offline.protocols=file", "--quiet",
                            "--settings", self.write("settings.xml", MAVEN_SETTINGS),
                            f"-Dmaven.repo.local={self.scratch}/repository", f"-Dsurefire.version={SUREFIRE.name}",
                            f"-DargLine=-javaagent:{coverage}",
                            f"-DcupperPrefix={self.prefix}", *SETTINGS, "test", cwd=project, status=1, timeout=900,
                            env={"MAVEN_OPTS": "-XX:TieredStopAtLevel=1"})
        self.assert_finds(done, project / "target", "sellsTheLastItemOnce", ["countsEverySale", "sellsNothingWhenEmpty"],
                          "expected: <0> but was: <-1>")

    @unittest.skipUnless(GRADLE, "needs GRADLE, the launcher of Gradle 8 or later")
    def test_gradle(self):
        project = self.example("gradle")
        done = self.execute(GRADLE, "--offline", "--no-daemon", "--console=plain", "--gradle-user-home", self.scratch / "home",
                            "-Dorg.gradle.jvmargs=-XX:TieredStopAtLevel=1 -Xmx512m",
                            "--init-script", self.write("init.gradle", GRADLE_SETTINGS),
                            f"-PcupperPrefix={self.prefix}", *SETTINGS, "test", cwd=project, status=1, timeout=900)
        self.assert_finds(done, project / "build", "transfersCross", ["depositsAddUp"], "error: deadlock")
        self.assertRegex(done.stdout, r"ok +bank.AccountTest#depositsAddUp")
