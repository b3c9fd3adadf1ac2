"""What cannot be run gets one clear line, and the exit code of the contract."""
import os
import subprocess
import zipfile

import support
from support import CupperTest

SOURCES = {
    "Hello.java": 'public class Hello { public static void main(String[] a) { System.out.println(Helper.TEXT); } }\n'
                  'class Helper { static String TEXT = "hello"; }',
    "Fails.java": "public class Fails { public static void main(String[] a) { int n = 1 / a.length; } }",
    "Native.java": "public class Native { static native int answer(long n);"
                   " public static void main(String[] a) { try { answer(1); } catch (Throwable t) {} } }",
    "Chatter.java": "public class Chatter { public static void main(String[] a) {"
                    " for (int i = 0; i < 20000; i++) System.out.println(i);"
                    ' if (System.out.checkError()) System.err.println("unheard"); } }',
}
COMMANDS = ("run", "check", "explore")


class BadInput(CupperTest):
    def setUp(self):
        super().setUp()
        self.classes = self.compile(SOURCES)

    def refused(self, *arguments, saying, status=2, **settings):
        for command in COMMANDS:
            with self.subTest(command=command):
                done = self.cupper(command, *arguments, status=status, **settings)
                self.assertEqual(done.stdout, "")
                self.assertRegex(done.stderr, rf"\Acupper: .*{saying}.*\n\Z")

    def truncate(self, path):
        path.write_bytes(path.read_bytes()[:path.stat().st_size // 2])

    def test_missing_class(self):
        self.refused("-cp", self.classes, "Absent", saying="class Absent is not on the class path")

    def test_unknown_option(self):
        self.refused("--fast", "-cp", self.classes, "Hello", saying="unknown option --fast")

    def test_missing_jdk(self):
        self.refused("--java-home", "nowhere", "-cp", self.classes, "Hello", saying="no JDK at the path nowhere")
        self.refused("-cp", self.classes, "Hello", env={"JAVA_HOME": "", "PATH": self.scratch}, saying="no JDK found")
        self.refused("--java-home", self.scratch, "-cp", self.classes, "Hello", saying="has no lib/modules")

    def test_jdk_of_another_release(self):
        self.write("old/release", 'JAVA_VERSION="11.0.2"\n')
        (self.scratch / "old/lib").symlink_to(support.JDK / "lib")
        self.refused("--java-home", "old", "-cp", self.classes, "Hello", saying="old is release 11; cupper runs on")

    def test_truncated_main_class(self):
        self.truncate(self.classes / "Hello.class")
        self.refused("-cp", self.classes, "Hello", saying="ClassFormatError.*Hello")

    def test_truncated_class_that_is_loaded_later(self):
        self.truncate(self.classes / "Helper.class")
        self.refused("-cp", self.classes, "Hello", saying="ClassFormatError.*Helper")

    def test_truncated_jar(self):
        with zipfile.ZipFile(self.scratch / "hello.jar", "w") as jar:
            jar.writestr("META-INF/MANIFEST.MF", "Main-Class: Hello\n")
            for name in ("Hello.class", "Helper.class"):
                jar.write(self.classes / name, name)
        self.assertEqual(self.cupper("run", "hello.jar", status=0).stdout, "hello\n")
        self.truncate(self.scratch / "hello.jar")
        self.refused("hello.jar", saying="hello.jar")
        self.refused("-cp", "hello.jar", "Hello", saying="hello.jar")

    def test_missing_native_is_named_and_cannot_be_caught(self):
        for command in COMMANDS:
            with self.subTest(command=command):
                done = self.cupper(command, "-cp", self.classes, "Native", status=3)
                self.assertIn("the native method Native.answer(J)I", done.stdout + done.stderr)

    def into(self, output, *command):
        return subprocess.run([*map(str, command), "-cp", self.classes, "Chatter"], cwd=self.scratch, stdout=output,
                              stderr=subprocess.PIPE, text=True, env=support.ENVIRONMENT, timeout=60)

    def check_failing_output(self, output):
        done = self.into(output, support.CUPPER, "run")
        real = self.into(output, support.JDK / "bin/java", *support.QUICK_JVM)
        self.assertEqual((done.returncode, done.stderr), (real.returncode, real.stderr))
        self.assertEqual(done.stderr, "unheard\n")
        done = self.into(output, support.CUPPER, "check", "--json", "result.json")
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.stderr, r"\Acupper: cannot write to standard output.*\n\Z")
        self.assertIn('"verdict": "ok"', (self.scratch / "result.json").read_text())

    def test_closed_output_pipe(self):
        reading, writing = os.pipe()
        os.close(reading)
        with open(writing, "wb") as output:
            self.check_failing_output(output)

    def test_output_on_a_full_disk(self):
        with open("/dev/full", "wb") as output:
            self.check_failing_output(output)

    def test_result_on_a_full_disk(self):
        (self.scratch / "result.json").symlink_to("/dev/full")
        done = self.cupper("check", "--json", "result.json", "-cp", self.classes, "Hello", status=2)
        self.assertIn("no errors", done.stdout)
        self.assertEqual(done.stderr, "cupper: cannot write result.json: No space left on device\n")

    def test_an_error_is_reported_even_if_its_replay_file_cannot_be_written(self):
        (self.scratch / "cupper-out").symlink_to("/proc")
        done = self.cupper("check", "-cp", self.classes, "Fails", status=1)
        self.assertIn("ArithmeticException", done.stdout)
        self.assertIn("no replay file: cannot write cupper-out/error-1.replay", done.stderr)
