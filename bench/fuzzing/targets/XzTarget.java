import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.tukaani.xz.XZInputStream;

/** Decompresses with XZ for Java. Every header of the format has a checksum. */
public final class XzTarget {
    private static final int MEMORY_LIMIT_KIB = 1024;

    public static void fuzzerTestOneInput(byte[] input) {
        try (XZInputStream content = new XZInputStream(new ByteArrayInputStream(input), MEMORY_LIMIT_KIB)) {
            Streams.readSome(content);
        } catch (IOException rejected) {
            return;
        }
    }

    public static void main(String[] arguments) throws IOException {
        fuzzerTestOneInput(Files.readAllBytes(Path.of(arguments[0])));
    }
}
