import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Reads a tar archive with commons-compress. */
public final class TarTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        try (TarArchiveInputStream archive = new TarArchiveInputStream(new ByteArrayInputStream(input), "UTF-8")) {
            while (archive.getNextTarEntry() != null) Streams.readSome(archive);
        } catch (IOException rejected) {
            return;
        }
    }

    public static void main(String[] arguments) throws IOException {
        fuzzerTestOneInput(Files.readAllBytes(Path.of(arguments[0])));
    }
}
