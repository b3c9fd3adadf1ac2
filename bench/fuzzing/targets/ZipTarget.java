import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/** Reads a zip archive with commons-compress, as a stream and then through its central directory. */
public final class ZipTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        try (ZipArchiveInputStream archive = new ZipArchiveInputStream(new ByteArrayInputStream(input))) {
            while (archive.getNextZipEntry() != null) Streams.readSome(archive);
        } catch (IOException rejected) {
            // The central directory may still be sound.
        }
        try (ZipFile archive = new ZipFile(new SeekableInMemoryByteChannel(input))) {
            for (ZipArchiveEntry entry : Collections.list(archive.getEntries())) {
                if (!archive.canReadEntryData(entry)) continue;
                try (InputStream content = archive.getInputStream(entry)) {
                    Streams.readSome(content);
                }
            }
        } catch (IOException rejected) {
            return;
        }
    }

    public static void main(String[] arguments) throws IOException {
        fuzzerTestOneInput(Files.readAllBytes(Path.of(arguments[0])));
    }
}
