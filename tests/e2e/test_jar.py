"""cupper-junit.jar in a JVM that runs JUnit. test_build_tools.py has Maven and Gradle."""
import os
import re
import shutil
import signal
import subprocess
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import unquote_plus

from support import BUILD, CUPPER, ENVIRONMENT, JARS, JDK, JDKS, QUICK_JVM, ROOT, CupperTest, compile

JAR = BUILD / "cupper-junit.jar"
JUNIT = [JARS / f"{name}.jar" for name in (
    "junit-jupiter-api", "junit-jupiter-engine", "junit-jupiter-params", "junit-platform-commons", "junit-platform-engine",
    "junit-platform-launcher", "opentest4j", "apiguardian-api")]
SOURCES = ROOT / "tests/e2e/jar"
# No verdict here may depend on the load of the machine.
SETTINGS = ["-Dcupper.options=-j 1 --memory-limit 2G", "-Dcupper.seconds=100"]
LOST_UPDATE = "expected: <2> but was: <1>"


def joined(*entries):
    return ":".join(map(str, entries))


def processes_of(program):
    """Those that still run; a zombie has no program."""
    return [link.parent for link in Path("/proc").glob("[0-9]*/exe") if target_of(link).startswith(str(program))]


def target_of(link):
    try:
        return os.readlink(link)
    except OSError:
        return ""


class Jar(CupperTest):
    def setUp(self):
        super().setUp()
        self.launcher = compile([SOURCES / "Launch.java"], class_path=JUNIT)
        self.tests = shutil.copytree(compile([SOURCES / "Tests.java"], class_path=[JAR, *JUNIT]),
                                     self.scratch / "target/test-classes")

    def command(self, *words, flags=(), home=JDK, class_path=None):
        class_path = class_path or [self.launcher, self.tests, JAR, *JUNIT]
        return [home / "bin/java", *QUICK_JVM, *SETTINGS, *flags, "-cp", joined(*class_path), "Launch", *words]

    def launch(self, *words, env=None, **settings):
        """The statuses by test. Leaves the messages in `self.messages`, and the run in `self.done`."""
        self.done = self.execute(*self.command(*words, **settings), status=0, env=env, timeout=600)
        lines = re.findall(r"^outcome\t(.*)\t(.*)\t(.*)$", self.done.stdout, re.M)
        self.messages = {name: unquote_plus(message) for name, _, message in lines}
        self.assertEqual(len(self.messages), len(lines), self.done.stdout)
        return {name: status for name, status, _ in lines}

    def jar(self, name, manifest, classes=None):
        with zipfile.ZipFile(self.scratch / name, "w") as jar:
            folded = (re.sub(r"(.{70})(?=.)", "\\1\n ", line) for line in manifest)
            jar.writestr("META-INF/MANIFEST.MF", "".join(f"{line}\n" for line in folded))
            for file in classes.rglob("*.class") if classes else ():
                jar.write(file, file.relative_to(classes))
        return self.scratch / name

    def test_verdicts(self):
        self.assertEqual(self.launch("Verdicts"), {
            "plain": "SUCCESSFUL", "alone": "FAILED", "proved": "SUCCESSFUL", "cutOff": "SUCCESSFUL", "unproved": "FAILED",
            "late": "FAILED", "unsupported": "FAILED", "assumes": "ABORTED", "disabled": "SKIPPED", "refused": "FAILED"},
            self.messages)
        for name, text in {"alone": LOST_UPDATE, "unproved": "asks for a proof", "unsupported": "unsupported",
                           "late": "time limit", "assumes": "not here", "disabled": "later",
                           "refused": "--no-such-option"}.items():
            self.assertIn(text, self.messages[name])
        self.assertRegex(self.done.stdout, r"Verdicts#cutOff.* no proof.*3 random runs")
        [replay] = (self.scratch / "target/cupper").rglob("*.replay")
        self.assertIn(str(replay), self.messages["alone"])

    def test_inherited_tests_and_their_replays(self):
        env = {"XDG_CACHE_HOME": self.scratch / "Zoe's cache"}
        self.launch("Heir", "TornDown", f"cupper.out={self.scratch}/my replays", env=env)
        errors = {"overloaded": "the first", "overloaded(TestInfo)": "the second", "byDefault": LOST_UPDATE,
                  "sound": "in the tear-down"}
        self.assertEqual(self.messages.keys(), errors.keys())
        for name, error in errors.items():
            command = re.search(r"again: (.*)", self.messages[name])[1]
            self.assertIn(f"AssertionFailedError: {error}", self.execute("sh", "-c", command, cwd="/", status=1).stdout)

    def test_running_one_invocation_again(self):
        statuses = self.launch("[engine:junit-jupiter]/[class:Kinds]/[test-template:parameterized(int)]"
                               "/[test-template-invocation:#2]")
        self.assertEqual(statuses, {"parameterized[1]": "SUCCESSFUL", "parameterized[2]": "FAILED"})

    def test_cut_off_before_any_run_ends(self):
        self.assertEqual(self.launch("Unended", "Verdicts#cutOff"), {"unended": "SUCCESSFUL", "cutOff": "SUCCESSFUL"})
        self.assertEqual(re.findall(r"warning: (\S*) passes .*nothing was established", self.done.stderr),
                         ["Unended#unended"])

    def test_a_factory_that_makes_no_test(self):
        self.assertEqual(self.launch("Idle"), {"nothing[1]": "ABORTED"}, self.messages)

    def test_the_annotation_without_its_jar(self):
        done = self.cupper("check", "-j", "1", "-cp", joined(self.tests, *JUNIT), "Unended", status=3)
        self.assertIn("Unended#unended: it looks like a test", done.stdout)

    def test_options_that_select_tests(self):
        for options in ("--shard 1/2", "--exclude=#racy"):
            self.assertEqual(self.launch("Existing", "cupper.check=all", f"cupper.options={options}"), {"racy": "FAILED"})
            self.assertIn("the build selects the tests", self.messages["racy"])

    def test_kinds_of_tests_in_parallel(self):
        parallel = "junit.jupiter.execution.parallel"
        self.assertEqual(self.launch("Kinds", f"{parallel}.enabled=true", f"{parallel}.mode.default=concurrent",
                                     f"{parallel}.config.strategy=fixed", f"{parallel}.config.fixed.parallelism=2"), {
            "parameterized[1]": "SUCCESSFUL", "parameterized[2]": "FAILED", "repeated[1]": "FAILED",
            "factory[1]": "SUCCESSFUL", "factory[2]": "FAILED", "nested": "FAILED"}, self.messages)
        self.assertEqual(sum(LOST_UPDATE in message for message in self.messages.values()), 4)

    def test_nothing_runs_outside_cupper(self):
        self.assertEqual(self.launch("Untouched"), {"third": "SUCCESSFUL"}, self.messages)

    def test_filters_of_the_build(self):
        self.assertEqual(self.launch("Verdicts", "Kinds", "tag:racy"), {"alone": "FAILED"})

    def test_all_and_none(self):
        self.assertEqual(self.launch("Existing"), {"racy": "SUCCESSFUL"})
        self.assertEqual(self.launch("Existing", "cupper.check=all"), {"racy": "FAILED"})
        self.assertEqual(self.launch("Verdicts#alone", flags=["-Dcupper.check=none"]), {"alone": "SUCCESSFUL"})
        self.assertIn("Verdicts#alone runs once, unchecked", self.done.stdout)
        for setting in ("cupper.check=al", "cupper.seconds=soon"):
            done = self.execute(*self.command("Existing", setting), status=1)
            self.assertIn(f"{setting.split('=')[0]} must be", done.stderr)

    def test_parameters_of_a_suite(self):
        path = [self.launcher, self.tests, JAR, *JUNIT,
                *(JARS / f"junit-platform-suite-{part}.jar" for part in ("api", "commons", "engine"))]
        suite = compile({"All.java": """
            import org.junit.platform.suite.api.*;
            @Suite @SelectClasses(Existing.class) @IncludeClassNamePatterns(".*")
            @ConfigurationParameter(key = "cupper.check", value = "all")
            class All {}"""}, class_path=path)
        self.assertEqual(self.launch("All", class_path=[suite, *path]), {"racy": "FAILED"})
        self.assertIn(LOST_UPDATE, self.messages["racy"])

    def launch_old(self, *words):
        four = [JARS / "junit4.jar", JARS / "hamcrest.jar", JARS / "junit-vintage-engine.jar"]
        old = compile([SOURCES / "OldTests.java", SOURCES / "Tests.java"], class_path=[JAR, *JUNIT, *four])
        return self.launch(*words, class_path=[self.launcher, old, JAR, *JUNIT, *four])

    def test_all_with_junit_4(self):
        self.assertEqual(self.launch_old("OldTests$Four", "OldTests$Rows", "Existing", "cupper.check=all"), {
            "racyOld": "FAILED", "expects": "SUCCESSFUL", "ignored": "ABORTED", "row[0]": "SUCCESSFUL", "row[1]": "FAILED",
            "racy": "FAILED"}, self.messages)
        self.assertEqual(sum(LOST_UPDATE in message for message in self.messages.values()), 3)
        self.assertNotIn("unchecked", self.done.stderr)
        for words in (["OldTests$Four", "tag:OldTests$Four"],
                      ["[engine:junit-vintage]/[runner:OldTests$Four]/[test:racyOld(OldTests$Four)]"]):
            self.assertEqual(self.launch_old(*words, "cupper.check=all"), {"racyOld": "FAILED"})

    def test_annotation_with_junit_4(self):
        self.assertEqual(self.launch_old("OldTests$Three", "OldTests$Four#racyOld"),
                         {"testRacy": "FAILED", "racyOld": "SUCCESSFUL"})
        self.assertNotIn("unchecked", self.done.stderr)
        self.launch_old("[engine:junit-jupiter]/[class:OldTests$Misplaced]")
        self.assertIn("must be on the class", self.messages["misplaced"])
        self.assertEqual(self.launch_old("OldTests$Gathered"), {"testRacy": "SUCCESSFUL"})
        self.assertIn("run once, unchecked: OldTests$Three.", self.done.stderr)

    def test_launcher_that_loads_no_filters(self):
        self.assertEqual(self.launch("Verdicts#alone", "no-filters"), {"alone": "FAILED"})
        self.assertIn("automatic registration", self.messages["alone"])
        self.assertEqual(self.launch("Existing", "no-filters", "cupper.check=all"), {"racy": "SUCCESSFUL"})
        self.assertIn("run once, unchecked: Existing.", self.done.stderr)

    def test_command_line(self):
        self.write("resources/junit-platform.properties", "cupper.check=all\n")
        done = self.cupper("check", "-j", "1", "-cp", joined(self.tests, "resources", JAR, *JUNIT), "Kinds", status=1)
        self.assertIn("2 ok, 4 failed, 0 incomplete, 0 skipped", done.stdout)
        self.assertEqual(done.stdout.count(f"error: org.opentest4j.AssertionFailedError: {LOST_UPDATE}"), 4)

    def test_jdk_and_flags(self):
        source = 'public class %s { public static void premain(String name) { System.setProperty("agent", name); } }'
        agents = compile({"Own.java": source % "Own", "Ide.java": "package com.intellij.rt; " + source % "Ide"})
        flags = [
            "--add-opens", "java.base/java.lang=ALL-UNNAMED", '-Dsecret=a "b"\\\n#c @d é', "-Dsurefire.real.class.path=x",
            "-Denv.name=staging", "-Denv.TOKEN=sesame",
            f"-javaagent:{self.jar('own.jar', ['Premain-Class: Own'], agents)}=started",
            f"-javaagent:{self.jar('ide.jar', ['Premain-Class: com.intellij.rt.Ide'], agents)}=wrongly started"]
        debugger = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:0"
        for release, home in JDKS.items():
            with self.subTest(release):
                statuses = self.launch("Flags", "parameter=given", flags=[*flags, f"-Drelease={release}"], home=home,
                                       env={"JAVA_TOOL_OPTIONS": f"{debugger} -Dfrom=variable", "TOKEN": "sesame"})
                self.assertEqual(statuses, {"inherited": "SUCCESSFUL"}, self.messages)

    def test_class_paths_of_tools(self):
        urls = " ".join(path.as_uri() + "/" * path.is_dir() for path in [self.launcher, JAR, *JUNIT])
        pointer = self.jar("pointer.jar", [f"Class-Path: {urls}"])
        self.assertEqual(self.launch(f"loader:{self.tests}", "Verdicts#alone", class_path=[pointer]), {"alone": "FAILED"})
        pointer.unlink()
        [replay] = (self.scratch / "target/cupper").rglob("*.replay")
        self.assertIn(LOST_UPDATE, self.cupper("replay", replay, status=1).stdout)

    def test_module_path(self):
        main = compile({"module-info.java": "module shop {}", "shop/Till.java": "package shop; class Till { int sum; }"})
        tests = compile({"shop/TillTest.java": """
            package shop;
            class TillTest {
                @cupper.junit.CupperTest void adds() throws Exception {
                    Till till = new Till();
                    Thread other = new Thread(() -> till.sum++);
                    other.start();
                    till.sum++;
                    other.join();
                    assert till.sum == 2 : "lost in " + getClass().getModule();
                }
            }"""}, class_path=[main, JAR, *JUNIT])
        flags = ["--module-path", main, "--patch-module", f"shop={tests}", "--add-modules", "shop",
                 "--add-reads", "shop=ALL-UNNAMED", "--add-opens", "shop/shop=ALL-UNNAMED"]
        self.assertEqual(self.launch("shop.TillTest", flags=flags), {"adds": "FAILED"})
        self.assertIn("lost in module shop", self.messages["adds"])

    def test_other_system(self):
        self.assertEqual(self.launch("Verdicts#proved", flags=["-Dos.arch=sparc"]), {"proved": "FAILED"})
        self.assertIn("no program for Linux on sparc", self.messages["proved"])

    def test_unpacking(self):
        env = {"XDG_CACHE_HOME": self.scratch / "cache"}
        command = self.command("Verdicts#refused")
        with ThreadPoolExecutor() as pool:
            for done in pool.map(lambda _: self.execute(*command, env=env), range(3)):
                self.assertIn("--no-such-option", done.stdout)
        [program] = self.scratch.glob("cache/cupper/program-*/*")
        stamp = program.stat().st_mtime_ns
        self.launch("Verdicts#refused", env=env)
        self.assertEqual(program.stat().st_mtime_ns, stamp)

        program.write_text("#!/bin/sh\n")
        self.launch("Verdicts#refused", env=env)
        self.assertEqual(program.read_bytes(), CUPPER.read_bytes())

        program.parent.chmod(0o777)
        self.assertEqual(self.launch("Verdicts#proved", env=env), {"proved": "FAILED"})
        self.assertIn("not a folder of yours alone", self.messages["proved"])

    def test_home_that_cannot_be_written(self):
        env = {"HOME": self.write("home", "a file"), "XDG_CACHE_HOME": "", "TMPDIR": self.scratch}
        self.assertEqual(self.launch("Verdicts#alone", "Verdicts#proved", f"cupper.out={env['HOME']}/out", env=env),
                         {"alone": "FAILED", "proved": "SUCCESSFUL"}, self.messages)
        self.assertIn(LOST_UPDATE, self.messages["alone"])
        self.assertEqual(len(list(self.scratch.glob("cupper-*/program-*/cupper"))), 1)

    def start_endless(self):
        """Gives the JVM and its cupper's process id, once that has started further processes."""
        cache = self.scratch / "cache"
        jvm = subprocess.Popen(self.command("Endless", flags=["-Dpassword=sesame", f"-Djava.io.tmpdir={self.scratch}"]),
                               cwd=self.scratch, text=True, env={**ENVIRONMENT, "XDG_CACHE_HOME": str(cache)},
                               stdout=subprocess.PIPE)
        self.addCleanup(jvm.communicate)
        self.addCleanup(jvm.kill)
        self.await_that(lambda: len(processes_of(cache)) >= 4)
        return jvm, int(self.execute("ps", "-o", "pid=", "--ppid", jvm.pid, status=0).stdout)

    def await_that(self, holds):
        deadline = time.monotonic() + 200
        while not holds():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def test_killed_jvm(self):
        jvm, cupper = self.start_endless()
        self.assertNotIn(b"sesame", Path(f"/proc/{cupper}/cmdline").read_bytes())
        jvm.kill()
        self.await_that(lambda: not processes_of(self.scratch / "cache"))

    def test_killed_cupper(self):
        jvm, cupper = self.start_endless()
        os.kill(cupper, signal.SIGKILL)
        self.assertRegex(jvm.stdout.read(), r"endless\tFAILED\t.*exit\+code\+137")
