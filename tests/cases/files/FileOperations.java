// mode: run
// Uses files through java.io and java.nio.file. test_files.py also runs it in an analysis, on the overlay.
import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import java.util.stream.Stream;

public class FileOperations {
    interface Step {
        Object run() throws Exception;
    }

    static Path root;

    static void show(String what, Step step) {
        Object result;
        try {
            result = step.run();
        } catch (Exception failure) {
            result = failure;
        }
        System.out.println((what + ": " + result).replace(root.toString(), "ROOT"));
    }

    static Path path(String name) {
        return root.resolve(name);
    }

    static File file(String name) {
        return new File(root.toFile(), name);
    }

    static Object tree() throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.map(root::relativize).sorted().toList();
        }
    }

    static void streams() {
        show("write", () -> {
            try (FileOutputStream out = new FileOutputStream(file("a b"))) {
                out.write(200);
                out.write("hello".getBytes(), 1, 4);
                out.getFD().sync();
            }
            try (Writer out = new FileWriter(file("a b"), true)) {
                out.write("!");
            }
            return file("a b").length();
        });
        show("read", () -> {
            try (InputStream in = new FileInputStream(file("a b"))) {
                return List.of(in.read(), in.skip(1), in.available(), new String(in.readAllBytes()), in.read());
            }
        });
        show("closed", () -> {
            InputStream in = new FileInputStream(file("a b"));
            in.close();
            return in.read();
        });
        show("missing", () -> new FileInputStream(file("none")));
        show("folder as input", () -> new FileInputStream(root.toFile()));
        show("folder as output", () -> new FileOutputStream(root.toFile()));
        show("file as folder", () -> new FileOutputStream(file("a b/c")));
        show("random", () -> {
            try (RandomAccessFile data = new RandomAccessFile(file("data"), "rw")) {
                data.seek(40);
                data.writeInt(-1);
                data.setLength(42);
                long clipped = data.getFilePointer();
                data.setLength(44);
                data.seek(36);
                return clipped + " " + Long.toHexString(data.readLong()) + " " + data.read() + " " + data.length();
            }
        });
        show("read only", () -> {
            try (RandomAccessFile data = new RandomAccessFile(file("data"), "r")) {
                data.write(1);
                return "written";
            }
        });
        show("deleted while open", () -> {
            try (InputStream in = new FileInputStream(Files.writeString(path("gone"), "still here").toFile())) {
                return file("gone").delete() + " " + new String(in.readAllBytes());
            }
        });
        show("null device", () -> Files.readAllBytes(Files.writeString(Path.of("/dev/null"), "x")).length);
    }

    static void plainFiles() {
        show("create", () -> List.of(file("new").createNewFile(), file("new").createNewFile(), file("x/y").mkdirs()));
        show("create in nothing", () -> file("none/new").createNewFile());
        show("canonical", () -> file("x/./y/../none/../z").getCanonicalPath());
        show("rename", () -> List.of(file("new").renameTo(file("x/y/old")), file("x").renameTo(file("x/y/z"))));
        show("delete", () -> List.of(file("x").delete(), file("none").delete()));
        show("list", () -> Arrays.toString(file("x/y").list()) + file("data").list());
        show("time", () -> file("data").setLastModified(1234567) + " " + file("data").lastModified());
        show("executable", () -> List.of(file("data").canExecute(), file("data").setExecutable(true), file("data").canExecute()));
        show("temporary", () -> File.createTempFile("abc", null, root.toFile()).delete());
    }

    static void paths() {
        show("exists already", () -> Files.createDirectory(path("x")));
        show("copy", () -> Files.size(Files.copy(path("data"), path("copy"), StandardCopyOption.COPY_ATTRIBUTES)));
        show("copied time", () -> Files.getLastModifiedTime(path("copy")).toMillis());
        show("move onto", () -> Files.move(path("copy"), path("data")));
        show("move folder", () -> Files.move(path("x"), path("w"), StandardCopyOption.ATOMIC_MOVE));
        show("not empty", () -> Files.deleteIfExists(path("w")));
        show("symbolic link", () -> Files.createSymbolicLink(path("link"), Path.of("w/y")).resolve("../y/old").toRealPath());
        show("link target", () -> Files.readSymbolicLink(path("link")) + " " + Files.isSymbolicLink(path("link")));
        show("no link", () -> Files.readSymbolicLink(path("data")));
        show("link loop", () -> Files.size(Files.createSymbolicLink(path("loop"), Path.of("loop"))));
        show("hard link", () -> Files.isSameFile(Files.createLink(path("twin"), path("data")), path("data")));
        show("links", () -> Files.getAttribute(path("data"), "unix:nlink") + " " + Files.isSameFile(path("data"), path("copy")));
        show("permissions", () -> PosixFilePermissions.toString(Files.getPosixFilePermissions(
                Files.setPosixFilePermissions(path("data"), PosixFilePermissions.fromString("rw-r-----")))));
        show("owner", () -> Files.getOwner(path("data")).equals(Files.getOwner(root)));
        show("dos", () -> Files.readAttributes(path("data"), DosFileAttributes.class).isHidden());
        show("store", () -> Files.getFileStore(root).getTotalSpace() > 0);
        show("other letters", () -> Files.readString(Files.writeString(path("text"), "\u00e9\u4e2d")).length());
        show("long name", () -> Files.createFile(path("n".repeat(300))).isAbsolute());
        show("tree", FileOperations::tree);
    }

    static void channels() {
        show("channel", () -> {
            try (FileChannel channel = FileChannel.open(path("channel"), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
                    FileChannel other = FileChannel.open(path("other"), CREATE, APPEND);
                    FileLock lock = channel.lock()) {
                channel.write(new ByteBuffer[] {ByteBuffer.wrap("abc".getBytes()), ByteBuffer.wrap("defg".getBytes())});
                channel.truncate(6).force(true);
                ByteBuffer first = ByteBuffer.allocate(2), second = ByteBuffer.allocateDirect(9);
                long count = channel.position(1).read(new ByteBuffer[] {first, second});
                channel.transferTo(2, 3, other);
                return List.of(count, first.get(1), second.get(2), channel.read(second), lock.isValid(), other.size(),
                        channel.map(FileChannel.MapMode.READ_ONLY, 1, 4).getInt());
            }
        });
        show("transferred", () -> Files.readString(path("other")) + Files.exists(path("channel")));
    }

    public static void main(String[] args) throws IOException {
        root = Files.createTempDirectory("files").toRealPath();
        streams();
        plainFiles();
        paths();
        channels();
        try (Stream<Path> all = Files.walk(root)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
        show("left", () -> Files.exists(root));
    }
}
