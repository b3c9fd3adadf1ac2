"""In an analysis files behave as on the host, writes are undone with the rest of the state, and the host is untouched."""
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
