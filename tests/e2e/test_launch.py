"""cupper runs the program that was asked for: its arguments, java's flags, and its sources as they are now."""
import json
import os
import struct
import zipfile

from support import JARS, JDK, CupperTest

SOURCES = {
    "Echo.java": """public class Echo {
        static String joined(String[] words) { return String.join(" ", words); }
        public static void main(String[] a) { System.out.println(joined(a)); }
    }""",
    "Settings.java": """public class Settings {
        static int down(int depth) { return depth == 0 ? 0 : 1 + down(depth - 1); }
        public static void main(String[] a) {
            for (String key : "a b c d e".split(" ")) System.out.println(System.getProperty(key));
            System.out.println(Runtime.getRuntime().availableProcessors() + " " + down(50_000));
            System.out.println(Math.round(Runtime.getRuntime().maxMemory() / 1e8));
        }
    }""",
    "Strict.java": 'public class Strict { public static void main(String[] a) { assert !Boolean.getBoolean("strict"); } }',
}


class Words(CupperTest):
    def setUp(self):
        super().setUp()
        self.compile(SOURCES)

    def test_an_option_after_the_target_is_refused(self):
        for command, *words in (["check", "--races"], ["check", "x", "--time-limit=5"], ["check", "-Dstrict=true"],
                                ["check", "-j2"], ["check", "+search.depth_limit=1"], ["check", "--resume"],
                                ["explore", "@@", "--size", "2"], ["explore", "--races"], ["infer", "--refine"]):
            with self.subTest(words):
                self.assertIn("put -- before it", self.cupper(command, "-cp", "classes", "Echo", *words, status=2).stderr)

    def test_the_program_gets_the_rest(self):
        for words, received in ((["Echo", "--", "--races", "--"], "--races --"), (["--", "Echo", "--races"], "--races"),
                                (["Echo", "x", "--", "-j", "1"], "x -j 1"),
                                (["Echo", "--size", "-json", "+1", "-5"], "--size -json +1 -5")):
            done = self.cupper("check", "--show-output", "-cp", "classes", *words, status=0)
            self.assertEqual(done.stdout.splitlines()[0], received)

    def test_run_passes_all_as_java_does(self):
        self.assertEqual(self.cupper("run", "-cp", "classes", "Echo", "-cp", "--", status=0).stdout, "-cp --\n")

    def test_flags_in_the_environment_mean_what_they_mean_to_java(self):
        env = {"JAVA_TOOL_OPTIONS": " -Da=1 -Db=1 -Dc=1 '-De=two words' -Xmx100m\r\n-XX:+UseG1GC ",
               "JDK_JAVA_OPTIONS": '-Db=2 -Dc=2 -Xss64m -cp "classes" -XX:ActiveProcessorCount=3', "_JAVA_OPTIONS": "-Dd=4"}
        words = ["-Dc=3", "-Dd=3", "Settings"]
        self.assertEqual(self.cupper("run", *words, env=env, status=0).stdout,
                         self.execute("java", *words, env=env, status=0).stdout)

    def test_a_replay_has_the_flags_of_its_search(self):
        self.write("Strict.java", SOURCES["Strict.java"])
        self.cupper("check", "Strict.java", env={"JDK_JAVA_OPTIONS": "-Dstrict=true", "JAVA_TOOL_OPTIONS": "-XX:+UseG1GC"},
                    status=1)
        self.cupper("replay", "cupper-out/error-1.replay", status=1)

    def test_a_flag_that_cannot_be_honoured_is_named(self):
        for flag in ("-agentlib:jdwp", "-Xbootclasspath/a:more", "-XX:hashCode=2", "Echo"):
            self.cupper("check", "--json", "result.json", "-cp", "classes", "Echo", env={"JDK_JAVA_OPTIONS": flag}, status=3)
            result = json.loads((self.scratch / "result.json").read_text())
            self.assertEqual(result["reason"], f"unsupported: {flag} in JDK_JAVA_OPTIONS")
        for flags, message in (("-Da='b", "unmatched quote"), ("-Xmxlots", "no valid value"), ("-cp", "no valid value")):
            done = self.cupper("check", "-cp", "classes", "Echo", env={"JAVA_TOOL_OPTIONS": flags}, status=2)
            self.assertIn(message, done.stderr)

    def test_a_jar_with_more_entries_than_its_count_can_hold(self):
        for total, stated in ((65536, 0), (65540, 4), (65540, 65535), (65540, 5)):
            with self.subTest(total=total, stated=stated):
                with zipfile.ZipFile(self.scratch / "many.jar", "w") as jar:
                    for number in range(total - 1):
                        jar.writestr(str(number), "")
                    jar.write(self.scratch / "classes/Echo.class", "Echo.class")
                data = (self.scratch / "many.jar").read_bytes()
                end = data[-22:]
                self.write("many.jar", data[:data.rindex(b"PK\6\6")] + end[:8] + struct.pack("<HH", stated, stated) + end[12:])
                done = self.cupper("run", "-cp", "many.jar", "Echo", "last", status=2 if stated == 5 else 0)
                self.assertIn("truncated or damaged" if stated == 5 else "last", done.stdout + done.stderr)


class Sources(CupperTest):
    def output(self, *options, **settings):
        return self.cupper("run", *options, "app/Main.java", status=0, **settings).stdout.strip()

    def main(self, imports, expression):
        self.write("app/Main.java", f"package app; {imports} public class Main {{ "
                                    f"public static void main(String[] a) {{ System.out.println({expression}); }} }}")

    def test_a_new_source_shadows_another(self):
        self.main("import util.*;", "Limit.VALUE")
        self.write("util/Limit.java", "package util; public class Limit { public static final int VALUE = 1; }")
        self.assertEqual(self.output(), "1")
        self.write("app/Limit.java", "package app; class Limit { static final int VALUE = 99; }")
        self.assertEqual(self.output(), "99")
        (self.scratch / "app/Limit.java").unlink()
        self.assertEqual(self.output(), "1")

    def test_a_new_source_shadows_the_jdk(self):
        self.main("", "Math.abs(-1)")
        self.assertEqual(self.output(), "1")
        self.write("app/Math.java", "package app; class Math { static int abs(int value) { return value; } }")
        self.assertEqual(self.output(), "-1")

    def test_a_new_source_shadows_a_library_class_that_the_target_never_names(self):
        base = "package base; public class Base { public int size() { return %d; } }"
        self.compile({"base/Base.java": base % 1, "lib/Box.java": "package lib; public class Box extends base.Base {}"})
        self.main("", "new lib.Box().size()")
        self.assertEqual(self.output("-cp", "classes"), "1")
        self.write("base/Base.java", base % 2)
        self.assertEqual(self.output("-cp", "classes"), "2")

    def test_every_input_of_the_compiler_counts(self):
        self.main("", "lib.Jarred.VALUE + src.Packed.VALUE + Odd$Name.VALUE")
        with zipfile.ZipFile(self.scratch / "top.jar", "w") as jar:
            jar.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nClass-Path: classes/\n")
        constant = "package %s; public class %s { public static final int VALUE = %d; }"
        for library, packed, odd in ((1, 10, 100), (2, 10, 100), (2, 20, 100), (2, 20, 200)):
            if odd == 100 and packed == 10:
                self.compile({"lib/Jarred.java": constant % ("lib", "Jarred", library)})
            if library == 1 or (packed, odd) == (20, 100):
                with zipfile.ZipFile(self.scratch / "sources.jar", "w") as jar:
                    jar.writestr("src/Packed.java", constant % ("src", "Packed", packed))
            self.write("app/Odd$Name.java", constant % ("app", "Odd$Name", odd))
            done = self.cupper("check", "--show-output", "-cp", "top.jar", "--sourcepath", "sources.jar", "app/Main.java",
                               status=0)
            self.assertEqual(done.stdout.split()[0], str(library + packed + odd))

    def test_a_source_that_is_saved_while_javac_runs(self):
        self.main("", "Limit.VALUE")
        self.write("app/Limit.java", "package app; class Limit { static int VALUE = 1; }")
        self.write("jdk/bin/javac", f'#!/bin/sh\n{JDK}/bin/javac "$@" && sed -i s/1/2/ app/Limit.java\n').chmod(0o755)
        for name in ("lib", "release", "conf"):
            (self.scratch / "jdk" / name).symlink_to(JDK / name)
        self.assertEqual([self.output("--java-home", "jdk") for _ in range(2)], ["1", "2"])

    def test_an_unrelated_source_does_not_move_the_classes(self):
        self.main("", 'System.getProperty("java.class.path")')
        first = self.output()
        self.write("app/Other.java", "package app; class Other {}")
        self.assertEqual(self.output(), first)

    def test_no_home_is_needed(self):
        self.main("", "7")
        for home in ("", "/dev/null"):
            env = {"HOME": home, "XDG_CACHE_HOME": "", "TMPDIR": self.scratch}
            self.assertEqual(self.output(env=env), "7")
        folder = self.scratch / f"cupper-{os.geteuid()}"
        folder.chmod(0o777)
        self.assertIn("not a folder of yours alone", self.cupper("run", "app/Main.java", env=env, status=2).stderr)

    def test_every_test_class_of_the_file_is_searched(self):
        self.write("Both.java", """
            public class Both { @org.junit.Test public void passes() {} }
            class Beside { @org.junit.jupiter.api.Test void fails() { assert false; } }""")
        done = self.cupper("check", "-cp", f"{JARS}/junit4.jar:{JARS}/junit-jupiter-api.jar", "Both.java", status=1)
        self.assertIn("FAILED      Beside#fails", done.stdout)
