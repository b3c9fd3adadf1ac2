"""What cupper writes replaces no input and no earlier error, and leaves no verdict of an earlier run."""
import json
import signal
import stat
import subprocess
import time

from support import CUPPER, ENVIRONMENT, JARS, CupperTest

SOURCES = {
    "Good.java": "public class Good { public static void main(String[] a) {} }",
    "Fails.java": "public class Fails { public static void main(String[] a) { assert false : String.join(\"\", a); } }",
    "Threads.java": "class Threads { public static void main(String[] a) { new Thread(() -> { assert false; }).start(); } }",
    "Reads.java": """public class Reads {
        static int size() throws Exception { return new java.io.FileInputStream("data.txt").readAllBytes().length; }
        public static void main(String[] a) throws Exception { size(); }
    }""",
    "Slow.java": """public class Slow extends RuntimeException {
        public String getMessage() { for (int i = 0; ; i++) new java.util.Random(i).nextGaussian(); }
        public static void main(String[] a) { throw new Slow(); }
    }""",
}


class Outputs(CupperTest):
    def setUp(self):
        super().setUp()
        self.compile(SOURCES)

    def test_no_input_is_overwritten(self):
        self.write("Good.java", SOURCES["Good.java"])
        self.write("Good.jpf", "target=Good\nclasspath=classes\n@include=more.txt\n")
        self.write("more.txt", "search.depth_limit=9\n")
        self.write("data.txt", '{"name": "precious"}')
        self.write("seeds/one", "seed")
        self.write("old.json", '{"verdict": "ok"}')
        (self.scratch / "link").symlink_to("Good.java")
        self.execute("jar", "cf", "library.zip", "more.txt", status=0)
        self.cupper("check", "-cp", "classes", "Fails", status=1)
        replay = "cupper-out/error-1.replay"
        for victim, words in (
                ("Good.java", ["check", "--html", "Good.java", "Good.java"]),
                ("Good.java", ["check", "--json", "link", "Good.java"]),
                ("Good.java", ["check", "--json", "Good.java", "-cp", "classes", "Good"]),
                ("classes/Good.class", ["run", "--json", "classes/Good.class", "-cp", "classes", "Good"]),
                ("library.zip", ["check", "--json", "library.zip", "-cp", "classes:library.zip", "Good"]),
                ("more.txt", ["check", "--json", "more.txt", "Good.jpf"]),
                ("more.txt", ["check", "+report.console.file=more.txt", "Good.jpf"]),
                ("old.json", ["check", "--json", "old.json", "-cp", "classes", "Good", "old.json"]),
                ("data.txt", ["check", "--json", "data.txt", "-cp", "classes", "Reads"]),
                ("old.json", ["check", "-Dfile=old.json", "--json", "old.json", "-cp", "classes", "Good"]),
                ("data.txt", ["check", "+report.console.file=data.txt", "+classpath=classes", "Reads"]),
                ("data.txt", ["infer", "--json", "data.txt", "-cp", "classes", "Reads"]),
                ("data.txt", ["run", "--json", "data.txt", "-cp", "classes", "Reads"]),
                ("seeds/one", ["explore", "--lcov", "seeds/one", "--seeds", "seeds", "-cp", "classes", "Good", "@@"]),
                (replay, ["replay", "--html", replay, replay])):
            with self.subTest(words):
                before = (self.scratch / victim).read_bytes()
                self.assertIn("name another file", self.cupper(*words, status=2).stderr)
                self.assertEqual((self.scratch / victim).read_bytes(), before)

    def test_two_outputs_need_two_files(self):
        done = self.cupper("check", "--json", "a", "--checkpoint", "./a", "-cp", "classes", "Good", status=2)
        self.assertIn("--json and --checkpoint both name", done.stderr)
        self.cupper("check", "--json", "/dev/null", "--html", "/dev/null", "-cp", "classes", "Good", status=0)

    def test_another_file_is_replaced_only_by_a_result(self):
        notes = self.write("notes", "not an input")
        self.cupper("check", "--json", "notes", "-cp", "classes", "Absent", status=2)
        self.assertEqual(notes.read_text(), "not an input")
        self.cupper("check", "--json", "notes", "-cp", "classes", "Good", status=0)
        self.assertEqual(json.loads(notes.read_text())["verdict"], "ok")

    def test_a_refused_run_leaves_no_old_verdict(self):
        self.write("Broken.java", "class {")
        self.compile({"Fine.java": "public class Fine { @org.junit.Test public void passes() {} }"},
                     class_path=[JARS / "junit4.jar"])
        class_path = ["-cp", f"classes:{JARS / 'junit4.jar'}"]
        for command, option, target in (("check", "--json", "Good"), ("check", "--html", "Good"),
                                        ("check", "--junit-xml", "Fine"), ("explore", "--lcov", "Good")):
            for words in ([option, "result", "Absent"], ["--unknown", option, "result", target],
                          ["-j", "0", option, "result", target], [target, option, "result"],
                          ["--time-limit", option, "result", target], ["--unknown", "5", option, "result", target]):
                with self.subTest(words):
                    self.cupper(command, *class_path, option, "result", target, status=0)
                    self.cupper(command, *class_path, *words, status=2)
                    self.assertFalse((self.scratch / "result").exists())
        for words in (["chek"], ["run", "--unknown", "5"]):
            self.cupper("run", *class_path, "--json", "result", "Good", status=0)
            self.cupper(*words, *class_path, "--json", "result", "Good", status=2)
            self.assertFalse((self.scratch / "result").exists())
        self.cupper("check", "+report.console.file=result", "+classpath=classes", "Good", status=0)
        self.cupper("check", "+report.console.file=result", "+target=Broken.java", status=2)
        self.assertFalse((self.scratch / "result").exists())

    def replay_of(self, command, *arguments):
        self.cupper(command, "--json", "result.json", "-cp", "classes", "Fails", *arguments, status=1)
        return json.loads((self.scratch / "result.json").read_text())["errors"][0]["replay"]

    def test_earlier_replays_stay(self):
        files = [self.replay_of(command, word) for command, word in
                 (("check", "one"), ("check", "two"), ("explore", "three"), ("check", "one"))]
        self.assertEqual(files, [f"cupper-out/error-{number}.replay" for number in (1, 2, 3, 1)])
        for file, word in zip(files, ("one", "two", "three")):
            self.assertIn(f"AssertionError: {word}", self.cupper("replay", file, status=1).stdout)

    def test_a_new_replay_file_is_no_place_for_the_result(self):
        for command in ("check", "explore"):
            (self.scratch / command).mkdir()
            replay = f"{command}/error-1.replay"
            self.cupper(command, "--out", command, "--json", replay, "-cp", "classes", "Fails", status=2)
            self.cupper("replay", replay, status=1)

    def test_an_input_outlasts_its_replay_file(self):
        (self.scratch / self.replay_of("explore", "@@")).unlink()
        self.assertEqual(self.replay_of("explore", "@@"), "cupper-out/error-2.replay")

    def test_files_with_property_values_are_private(self):
        target = ["-Djdk.secret=1", "-cp", "classes"]
        cache = {"XDG_CACHE_HOME": self.scratch / "cache"}
        self.write("saved.part", "").chmod(0o666)
        self.cupper("explore", *target, "Fails", status=1, env=cache)
        self.cupper("check", *target, "--checkpoint", "saved", "Threads", status=1, env=cache)
        self.cupper("check", *target, "+listener=.listener.TraceStorer", "Fails", status=1, env=cache)
        files = [self.scratch / "saved", self.scratch / "trace", *self.scratch.glob("cupper-out/*.replay"),
                 *self.scratch.glob("cache/cupper/*.image")]
        self.assertEqual([stat.S_IMODE(file.stat().st_mode) for file in files], [0o600] * 6)

    def test_an_error_is_saved_before_it_is_described(self):
        for command in ("check", "explore"):
            replay = self.scratch / command / "error-1.replay"
            with self.subTest(command), subprocess.Popen([CUPPER, command, "--out", command, "-cp", "classes", "Slow"],
                                                         cwd=self.scratch, env=ENVIRONMENT) as process:
                while process.poll() is None and not (replay.exists() and replay.stat().st_size):
                    time.sleep(0.002)
                process.kill()
                self.assertEqual(process.wait(), -signal.SIGKILL)
                self.assertEqual(json.loads(replay.read_text())["kind"], f"cupper {command} replay")
