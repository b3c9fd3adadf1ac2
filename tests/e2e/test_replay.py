"""A replay file works in another checkout and on another machine, and notices a program that has changed."""
import json
import os
import shutil
import unittest
import zipfile

from support import JARS, JDK, JDKS, CupperTest, compile

LIMITS = ["-j", "1", "--memory-limit", "2G"]
COUNTER = "package lib; public class Counter { public int n; public void add() { n++; } }"
LOST = """import java.nio.file.*;
public class Lost {
    public static void main(String[] arguments) throws Exception {
        for (String file : arguments) System.out.println("read " + Files.readString(Path.of(file)));
        lib.Counter counter = new lib.Counter();
        Thread other = new Thread(counter::add);
        other.start();
        counter.add();
        other.join();
        System.out.println("counted " + counter.n);
        assert counter.n == 2;
    }
}
"""
BROKEN = "public class Broken { public static void main(String[] a) { assert Part.isGood(); } }"
PART = "class Part { static boolean isGood() { return false; } }"


class ReplayTest(CupperTest):
    def setUp(self):
        super().setUp()
        self.first = self.scratch / "first"
        self.library = compile({"lib/Counter.java": COUNTER})
        shutil.copytree(self.library, self.first / "library")
        shutil.copytree(compile({"Lost.java": LOST}, class_path=[self.library]), self.first / "classes")

    def record(self, *words, command="check", cwd=None, **settings):
        """The path of the replay file, from the working directory."""
        result = self.scratch / "result.json"
        self.cupper(command, *LIMITS, "--json", result, *words, status=1, cwd=cwd or self.first, **settings)
        return json.loads(result.read_text())["errors"][0]["replay"]

    def lost(self, *arguments):
        return self.record("-cp", "classes:library", "Lost", *arguments)

    def move(self):
        return self.first.rename(self.scratch / "a second checkout with a longer name")

    def replay(self, *words, status=1, **settings):
        return self.cupper("replay", "--memory-limit", "2G", *words, status=status, **settings)

    def jar(self, path, folder, manifest=None):
        path.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(path, "w") as jar:
            if manifest:
                jar.writestr("META-INF/MANIFEST.MF", manifest)
            for file in folder.rglob("*.class"):
                jar.write(file, file.relative_to(folder))
        return path

    def edit(self, file, change):
        content = json.loads(file.read_text())
        change(content)
        return self.write("edited.replay", json.dumps(content))


class Elsewhere(ReplayTest):
    def test_a_moved_checkout_replays_from_any_folder_with_its_inputs_and_sources(self):
        self.write("first/one.txt", "one")
        self.write("first/text/Lost.java", LOST)
        file = self.record("--sourcepath", "text", "-cp", f"classes:{self.first}/library", "Lost", "one.txt",
                           self.write("first/two.txt", "two"))
        self.assertEqual(json.loads((self.first / file).read_text())["launch"]["class_path"], "classes:library")
        done = self.replay("--show-output", "--json", "again.json", (self.move() / file).relative_to(self.scratch))
        self.assertRegex(done.stdout, r"\Aread one\nread two\ncounted 1\nerror: ")
        self.assertIn("assert counter.n == 2;", done.stdout)
        self.assertIn("replaying in", done.stderr)
        self.assertTrue((self.scratch / "again.json").exists())

    def test_the_output_is_shown_only_on_request(self):
        self.assertRegex(self.replay(self.lost(), cwd=self.first).stdout, r"\Aerror: ")

    def test_a_downloaded_file_runs_the_checkout_that_the_user_is_in(self):
        self.write("first/.git", "")
        module = self.write("first/module/pom.xml", "").parent
        file = self.record("-cp", f"{self.first}/classes:{self.first}/library", "Lost", cwd=module)
        downloaded = self.write("downloads/error-1.replay", (module / file).read_bytes())
        second = shutil.copytree(self.first, self.scratch / "second")
        for folder in second, second / "module", second / "library/lib":
            self.replay(downloaded, cwd=folder)
        mended = compile({"lib/Counter.java": COUNTER.replace("public void", "public synchronized void")})
        shutil.copytree(mended, second / "library", dirs_exist_ok=True)
        self.assertIn("class lib.Counter has changed", self.replay(downloaded, cwd=second, status=2).stderr)
        self.assertIn(f"replaying in {module}", self.replay(downloaded, cwd="/").stderr)

    def test_jars_are_found_in_another_home(self):
        jar = self.jar(self.scratch / "ci/.m2/repository/counter.jar", self.library)
        file = self.record("-cp", f"classes:{jar}", "Lost", env={"HOME": self.scratch / "ci"})
        home = (self.scratch / "ci").rename(self.scratch / "user")
        self.replay(self.move() / file, env={"HOME": home})

    def test_a_missing_library_is_named_and_can_be_given(self):
        jar = self.jar(self.scratch / "there/counter.jar", self.library)
        file = self.first / self.record("-cp", f"classes:{jar}", "Lost")
        jar.rename(self.scratch / "here.jar")
        self.assertIn(f"{jar} is missing", self.replay(file, status=2).stderr)
        self.replay("-cp", "first/classes:here.jar", file)
        self.assertIn("Lost", self.replay("-cp", "here.jar", file, status=2).stderr)

    def test_modules_and_agents_move_with_the_checkout(self):
        self.jar(self.first / "modules/counter.jar", self.library)
        agent = compile({"Agent.java": "public class Agent { public static void premain(String word) {"
                                       " System.out.println(word); } }"})
        self.jar(self.first / "agent.jar", agent, "Premain-Class: Agent\n")
        work = self.write("first/work/empty", "").parent
        file = self.record("-p", "../modules", "--add-modules", "counter", "-javaagent:../agent.jar=early", "-cp",
                           "../classes", "Lost", cwd=work)
        self.assertRegex(self.replay("--show-output", self.move() / "work" / file).stdout, r"\Aearly\n")

    def test_a_jpf_target_moves(self):
        self.write("first/Lost.jpf", "target=Lost\nclasspath=${config_path}/classes;library\n")
        file = self.record("Lost.jpf")
        self.replay(self.move() / file)

    def test_a_test_moves_and_gets_its_engine_again(self):
        api = ":".join(str(JARS / f"{name}.jar") for name in ("junit-jupiter-api", "junit-platform-commons", "opentest4j"))
        test = "class LostTest { @org.junit.jupiter.api.Test void counts() throws Exception { Lost.main(new String[0]); } }"
        shutil.copytree(compile({"LostTest.java": test, "Lost.java": LOST}, class_path=[self.library, api]),
                        self.first / "tests")
        file = self.record("-cp", f"library:{api}", "tests")
        second = self.move()
        self.replay(second / file)
        (second / "tests").rename(second / "built")
        self.replay("-cp", f"built:library:{api}", file, cwd=second)

    def test_a_file_of_explore_moves_and_shows_its_output(self):
        self.write("first/Odd.java", """public class Odd { public static void main(String[] a) throws Exception {
            System.out.println("reading"); assert System.in.read() != 'x'; } }""")
        file = self.record("--stdin", "--size", "1", "Odd.java", command="explore")
        self.assertRegex(self.replay("--show-output", self.move() / file).stdout, r"\Areading\nerror: ")

    def test_damaged_places_are_refused(self):
        file = self.first / self.lost()
        for places in 3, {}, {"directory": "/a", "checkout": "/b", "out": "c"}:
            damaged = self.edit(file, lambda content: content.update(places=places))
            self.assertIn("damaged", self.replay(damaged, status=2).stderr)


class Sources(ReplayTest):
    def test_a_source_is_compiled_again_and_a_change_is_named(self):
        self.write("first/Broken.java", BROKEN)
        self.write("first/Part.java", PART)
        file = self.record("Broken.java")
        self.assertNotIn("compiled-", (self.first / file).read_text())
        second = self.move()
        file = second / file
        self.assertIn("Broken.java:1  public class Broken", self.replay(file).stdout)
        flagged = self.edit(file, lambda content: content["launch"].update(modules=["-J-version"]))
        self.assertIn("damaged", self.replay(flagged, cwd=second, status=2).stderr)
        (second / "Part.java").write_text(PART.replace("false", "true"))
        self.assertIn("class Part has changed", self.replay(file, status=2).stderr)
        (second / "Broken.java").unlink()
        self.assertIn("Broken.java is gone", self.replay(file, status=2).stderr)


class Jdks(ReplayTest):
    def recorded_on(self, version, **members):
        def change(content):
            content["launch"]["java_home"] = "/no/such/jdk"
            content["program"]["jdk"] = version or content["program"]["jdk"]
            content.update(members)
        return self.edit(self.first / self.lost(), change)

    def test_the_default_stands_in_for_an_absent_jdk_of_its_release(self):
        self.replay(self.recorded_on(None))
        update = f"{min(JDKS)}.0.999"
        self.replay(self.recorded_on(update))
        astray = self.recorded_on(update, steps=[[77, 0, -1, 0, 0]])
        self.assertIn(f"recorded on JDK {update}, and this is", self.replay(astray, status=2).stderr)

    @unittest.skipUnless(len(JDKS) > 1, "needs two JDKs")
    def test_another_release_is_refused_until_one_is_given(self):
        file, other = self.recorded_on(None), {"JAVA_HOME": JDKS[max(JDKS)]}
        self.assertIn(f"give --java-home a JDK {min(JDKS)}", self.replay(file, env=other, status=2).stderr)
        self.replay("--java-home", os.path.relpath(JDK, self.scratch), file, env=other)
        self.assertIn("recorded on JDK", self.replay("--java-home", JDKS[max(JDKS)], file, status=2).stderr)
        self.assertIn("no JDK at", self.replay("--java-home", "nowhere", file, status=2).stderr)
