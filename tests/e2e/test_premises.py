"""A checkpoint holds while all that the program has read is unchanged, and no longer; its file is never lost."""
import os

from support import CupperTest

READER = """
import java.io.File;
import java.nio.file.*;

public class Reader {
    static boolean isStrict(String source) throws Exception {
        return switch (source) {
            case "variable" -> "s".equals(System.getenv("MODE"));
            case "map" -> System.getenv().getOrDefault("MODE", "l").equals("s");
            case "environment" -> System.getenv().containsValue("s");
            case "input" -> System.in.read() == 's';
            case "content" -> Files.readString(Path.of("data/mode")).equals("s");
            case "size" -> new File("data/sized").length() > 1;
            case "time" -> new File("data/mode").lastModified() == 5000;
            case "attribute" -> Files.getLastModifiedTime(Path.of("data/mode")).toMillis() == 5000;
            case "existence" -> Files.exists(Path.of("data/strict"));
            case "listing" -> new File("data").list().length > 2;
            default -> has("Strict");
        };
    }

    static boolean has(String name) {
        try {
            return Class.forName(name) != null;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }

    public static void main(String[] args) throws Exception {
        boolean early = args[1].equals("before") && isStrict(args[0]);
        new Thread(() -> {}).start();
        Thread.yield();
        assert !early && !isStrict(args[0]);
    }
}
"""

SOURCES = {"variable": "the variable MODE", "map": "the variable MODE", "environment": "the environment",
           "input": "standard input", "content": "data/mode", "size": "data/sized", "time": "data/mode",
           "attribute": "data/mode", "existence": "data/strict", "listing": "data", "class": "Strict.class"}


class Premises(CupperTest):
    def setUp(self):
        super().setUp()
        self.compile({"Reader.java": READER, "Strict.java": "class Strict {}"})
        (self.scratch / "classes/Strict.class").rename(self.scratch / "Strict.class")
        self.write("data/mode", "l")
        self.write("data/sized", "l")

    def resume(self, source, when, mode, status, **variables):
        return self.cupper("check", "--checkpoint", f"{source}-{when}", "--resume", "-cp", "classes", "Reader", source,
                           when, env={"MODE": mode, **variables}, input=mode, status=status).stderr

    def test_a_change_starts_again_and_keeps_the_file(self):
        searches = [(source, when) for source in SOURCES for when in ("before", "after")]
        for search in searches:
            self.resume(*search, "l", 0)
            self.assertIn("had finished", self.resume(*search, "l", 0))
        os.utime(self.write("data/mode", "s"), (5, 5))
        self.write("data/sized", "longer")
        self.write("data/strict", "")
        (self.scratch / "Strict.class").rename(self.scratch / "classes/Strict.class")
        for source, when in searches:
            with self.subTest(source=source, when=when):
                before = (self.scratch / f"{source}-{when}").read_bytes()
                self.assertIn(f"{SOURCES[source]} changed, so the search starts again", self.resume(source, when, "s", 1))
                self.assertEqual((self.scratch / f"{source}-{when}.old-1").read_bytes(), before)

    def test_what_was_not_read_may_change(self):
        for source in ("variable", "map", "content", "existence"):
            for when in ("before", "after"):
                with self.subTest(source=source, when=when):
                    self.resume(source, when, "l", 0, RESTART_COUNT="1")
                    os.utime(self.scratch / "data/mode", (len(source), len(when)))
                    self.write(f"data/{source}-{when}", "")
                    self.assertIn("had finished", self.resume(source, when, "l", 0, RESTART_COUNT="22", OTHER="x"))

    def test_the_checkpoint_is_not_part_of_its_folder(self):
        words = ["check", "--checkpoint", "data/saved", "--resume", "-cp", "classes", "Reader", "listing", "after"]
        self.cupper(*words, status=0)
        self.assertIn("had finished", self.cupper(*words, status=0).stderr)

    def test_a_finished_search_is_kept_too(self):
        for count in range(3):
            self.cupper("check", "--checkpoint", "saved", "-cp", "classes", "Reader", "variable", "after", status=0)
            self.assertEqual(len(list(self.scratch.glob("saved.old-*"))), count)
