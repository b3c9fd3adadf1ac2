// mode: check
// expect: ok
// What does and does not change a folder's time. The real java passes this too.
import java.io.File;
import java.nio.file.*;
import java.nio.file.attribute.FileTime;

public class FolderTimes {
    interface Change {
        void make() throws Exception;
    }

    static boolean touches(Path path, Change change) throws Exception {
        Files.setLastModifiedTime(path, FileTime.fromMillis(1000));
        change.make();
        return path.toFile().lastModified() > 1000 && Files.getLastModifiedTime(path).toMillis() > 1000;
    }

    static long changed(Path path) throws Exception {
        return ((FileTime) Files.getAttribute(path, "unix:ctime")).toMillis();
    }

    public static void main(String[] args) throws Exception {
        Path top = Files.createTempDirectory("times"), inner = top.resolve("inner"), file = top.resolve("file");
        assert touches(top, () -> Files.createDirectory(inner));
        assert touches(top, () -> Files.createFile(file));
        assert !touches(top, () -> Files.writeString(file, "text"));
        assert !touches(top, () -> Files.createFile(inner.resolve("deep")));
        assert !touches(top, () -> top.toFile().list());
        assert !touches(top, () -> new File(top + "/missing").delete());
        assert touches(top, () -> Files.createLink(top.resolve("hard"), file));
        assert touches(top, () -> Files.createSymbolicLink(top.resolve("soft"), file));
        assert touches(top, () -> Files.move(top.resolve("hard"), inner.resolve("hard")));
        assert touches(top, () -> Files.move(inner.resolve("deep"), top.resolve("deep")));
        assert touches(top, () -> Files.delete(top.resolve("soft")));
        assert touches(top, () -> Files.copy(top.resolve("deep"), top.resolve("empty")));
        assert touches(file, () -> Files.newOutputStream(file).close());
        assert !touches(file, () -> file.toFile().setReadOnly());
        assert changed(file) > 1000;

        // The host's folder has a time from the host's clock.
        long before = top.getParent().toFile().lastModified();
        Thread.sleep(20);
        Path sibling = Files.createTempFile("times", "");
        assert top.getParent().toFile().lastModified() > before;

        for (Path path : new Path[] {sibling, inner.resolve("hard"), inner, top.resolve("deep"), top.resolve("empty"), file, top}) {
            Files.delete(path);
        }
    }
}
