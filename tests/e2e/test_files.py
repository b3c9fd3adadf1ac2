"""In an analysis files behave as on the host, writes are undone with the rest of the state, and the host is untouched."""
import subprocess

import support
from support import CupperTest

VANDAL = """
import gov.nasa.jpf.vm.Verify;
import java.io.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;

public class Vandal {
    static String view() throws IOException {
        StringBuilder text = new StringBuilder();
        for (Path path : Files.walk(Path.of("data")).sorted().toList()) {
            text.append(path).append(Files.isRegularFile(path) ? "=" + Files.readString(path) : "");
            if (Files.isRegularFile(path)) text.append(Files.getLastModifiedTime(path).toMillis() == 5000);
            text.append(Files.getPosixFilePermissions(path, LinkOption.NOFOLLOW_LINKS).size());
        }
        return text.toString();
    }

    public static void main(String[] args) throws IOException {
        String before = view();
        Path old = Path.of("data/old"), fresh = Path.of("data/fresh");
        int way = Verify.getInt(0, 13);
        assert view().equals(before) : "an earlier path left " + view();
        switch (way) {
            case 0 -> Files.writeString(old, "other");
            case 1 -> new FileOutputStream(old.toFile(), true).write('x');
            case 2 -> new RandomAccessFile(old.toFile(), "rw").setLength(1);
            case 3 -> FileChannel.open(old, StandardOpenOption.WRITE).truncate(2);
            case 4 -> Files.delete(old);
            case 5 -> old.toFile().renameTo(fresh.toFile());
            case 6 -> Files.move(Path.of("data/folder"), fresh);
            case 7 -> Files.copy(old, fresh);
            case 8 -> Files.createDirectories(fresh.resolve("deep"));
            case 9 -> Files.createSymbolicLink(fresh, Path.of("old"));
            case 10 -> Files.createLink(fresh, old);
            case 11 -> old.toFile().setReadOnly();
            case 12 -> Files.setLastModifiedTime(old, FileTime.fromMillis(5000));
            default -> Files.writeString(Path.of("data/link"), "through the link");
        }
        assert !view().equals(before) : "way " + way + " changed nothing";
        System.out.println("way " + way);
    }
}
"""

TIDY = """
import java.nio.file.*;

public class Tidy {
    static String tidy() throws Exception {
        Files.delete(Path.of("data/old"));
        return Files.readString(Files.writeString(Path.of("data/fresh"), "new"));
    }

    public static void main(String[] args) throws Exception {
        throw new IllegalStateException("tidied: " + tidy());
    }
}
"""

READS = "public class Reads { public static void main(String[] a) throws Exception { System.in.readAllBytes(); } }"


class Overlay(CupperTest):
    def test_operations_give_what_they_give_on_the_host(self):
        classes = support.compile([support.ROOT / "tests/cases/files/FileOperations.java"])
        temporary = f"-Djava.io.tmpdir={support.BUILD}"
        for release, home in support.JDKS.items():
            with self.subTest(release=release):
                real = self.execute(home / "bin/java", *support.QUICK_JVM, temporary, "-cp", classes, "FileOperations",
                                    status=0)
                ours = self.cupper("check", "--show-output", "--java-home", home, temporary, "-cp", classes, "FileOperations", status=0)
                self.assertEqual(ours.stdout.splitlines()[:-1], real.stdout.splitlines())

    def host(self):
        entries = [self.scratch / "data", *(self.scratch / "data").rglob("*")]
        return {path: (path.lstat().st_ctime_ns, path.is_file() and path.read_bytes()) for path in entries}

    def test_writes_backtrack_and_never_reach_the_host(self):
        classes = self.compile({"Vandal.java": VANDAL})
        self.write("data/old", "content")
        self.write("data/folder/inner", "more")
        (self.scratch / "data/link").symlink_to("folder/inner")
        before = self.host()
        for release, home in support.JDKS.items():
            with self.subTest(release=release):
                done = self.cupper("check", "--show-output", "--java-home", home, "-cp", classes, "Vandal", status=0)
                self.assertEqual(sorted(done.stdout.splitlines()[:-1]), sorted(f"way {way}" for way in range(14)))
                self.assertEqual(self.host(), before)
        self.cupper("run", "-cp", classes, "Vandal", status=0)
        self.assertNotEqual(self.host(), before)

    def test_only_run_changes_real_files(self):
        self.compile({"Tidy.java": TIDY})
        self.write("data/old", "content")
        before = self.host()
        target = ["-cp", "classes", "Tidy"]
        for words, status in ((["check", *target], 1), (["replay", "cupper-out/error-1.replay"], 1),
                              (["explore", *target], 1), (["replay", "cupper-out/error-2.replay"], 1),
                              (["infer", *target], 0), (["deps", *target], 0)):
            with self.subTest(words):
                done = self.cupper(*words, status=status)
                self.assertEqual("tidied: new" in done.stdout + done.stderr, words[0] != "deps")
                self.assertEqual(self.host(), before)
        self.cupper("run", *target, status=1)
        self.assertEqual([path.name for path in (self.scratch / "data").iterdir()], ["fresh"])

    def test_limits_hold_while_standard_input_stays_open(self):
        self.compile({"Reads.java": READS})
        for words in (["explore", "--time-limit", "0.3"], ["explore"], ["infer", "--time-limit", "0.3"],
                      ["run", "--time-limit", "0.3"], ["check", "--time-limit", "0.3", "--checkpoint", "saved"]):
            with self.subTest(words), subprocess.Popen(
                    [support.CUPPER, *words, "--json", "result.json", "-cp", "classes", "Reads"], cwd=self.scratch,
                    env=support.ENVIRONMENT, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
                if len(words) == 1:
                    # More than a pipe holds, so this returns only once cupper is reading.
                    process.stdin.write(bytes(1 << 21))
                    process.terminate()
                self.assertEqual(process.wait(timeout=50), 3)
                self.assertIn('"incomplete"', (self.scratch / "result.json").read_text())
