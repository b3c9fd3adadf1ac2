package cupper.junit.bridge;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Set;

/** Unpacks the cupper that this jar carries into the user's cache. */
final class Program {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");
    private static final Path THIS_PROCESS = Path.of("/proc/self");
    private static final int KEY_BYTES = 8;

    private static Path unpacked;

    private Program() {}

    static synchronized Path path() throws IOException {
        if (unpacked == null || !Files.exists(unpacked)) {
            unpacked = unpack(content());
        }
        return unpacked;
    }

    private static byte[] content() throws IOException {
        String system = System.getProperty("os.name"), processor = System.getProperty("os.arch");
        try (InputStream stream = Program.class.getResourceAsStream("cupper-" + system + "-" + processor)) {
            if (stream == null) {
                throw new IOException("this cupper-junit.jar has no program for " + system + " on " + processor
                        + ". cupper runs on 64-bit Linux, on the kind of processor that it was built on. With "
                        + "-Dcupper.check=none the tests run once, unchecked.");
            }
            return stream.readAllBytes();
        }
    }

    /** The file gets its name only when it is whole, so any number of JVMs may do this at once. */
    private static Path unpack(byte[] content) throws IOException {
        Path folder = ownFolder(cache().resolve("program-" + keyOf(content)));
        Path program = folder.resolve("cupper");
        if (Files.isExecutable(program) && Arrays.equals(Files.readAllBytes(program), content)) {
            return program;
        }
        Path draft = Files.createTempFile(folder, "cupper", ".part");
        try {
            Files.write(draft, content);
            Files.setPosixFilePermissions(draft, OWNER_ONLY);
            return Files.move(draft, program, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static String keyOf(byte[] content) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content), 0, KEY_BYTES);
        } catch (NoSuchAlgorithmException impossible) {
            throw new AssertionError("every JDK has SHA-256", impossible);
        }
    }

    /** The folder that cupper itself uses (src/base/cache_folder.c). */
    private static Path cache() throws IOException {
        String root = absoluteVariable("XDG_CACHE_HOME", null), home = absoluteVariable("HOME", null);
        Path usual = root != null ? Path.of(root, "cupper") : home != null ? Path.of(home, ".cache", "cupper") : null;
        if (usual != null) {
            usual.toFile().mkdirs();
            if (Files.isDirectory(usual) && Files.isWritable(usual)) {
                return usual;
            }
        }
        String name = "cupper-" + Files.getAttribute(THIS_PROCESS, "unix:uid");
        return ownFolder(Path.of(absoluteVariable("TMPDIR", "/tmp"), name));
    }

    private static String absoluteVariable(String name, String otherwise) {
        String value = System.getenv(name);
        return value != null && value.startsWith("/") ? value : otherwise;
    }

    /** Whoever else can write to the folder chooses the program that runs. */
    private static Path ownFolder(Path folder) throws IOException {
        Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
        PosixFileAttributes found = Files.readAttributes(folder, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (!found.isDirectory() || !found.owner().equals(Files.getOwner(THIS_PROCESS))
                || found.permissions().contains(PosixFilePermission.GROUP_WRITE)
                || found.permissions().contains(PosixFilePermission.OTHERS_WRITE)) {
            throw new IOException(folder + " is not a folder of yours alone; delete it, or set XDG_CACHE_HOME");
        }
        return folder;
    }
}
