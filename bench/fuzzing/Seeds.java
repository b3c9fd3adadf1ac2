import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Writes small valid inputs, into a folder for each target under the folder given. They are the same each time. */
public final class Seeds {
    private static final byte[] TEXT = "one fish, two fish, red fish, blue fish\n".getBytes(StandardCharsets.UTF_8);
    private static final long MILLISECONDS = 1_600_000_000_000L;
    private static final String JSON = """
            {"name": "a\\tb", "sizes": [1, -2.5e3], "open": true, "owner": {"id": null}}
            """;
    private static final String HTML = """
            <!DOCTYPE html><html><head><title>Fish</title></head>
            <body><p class="a">One &amp; <a href="two.html">two</a></p><table><tr><td>3</td></tr></table></body></html>
            """;
    private static final String YAML = """
            name: "a b"
            sizes: [1, -2.5]
            owners:
              - &first {id: 7, open: true}
              - *first
            """;

    private final Path root;

    private Seeds(Path root) {
        this.root = root;
    }

    public static void main(String[] arguments) throws IOException {
        Seeds seeds = new Seeds(Path.of(arguments[0]));
        seeds.zip("stored.zip", ZipEntry.STORED);
        seeds.zip("deflated.zip", ZipEntry.DEFLATED);
        seeds.tar("plain.tar", "fish.txt");
        seeds.tar("pax.tar", "deep/".repeat(21) + "fish.txt");
        seeds.xz();
        seeds.classFile();
        Files.writeString(seeds.file("jackson", "seed.json"), JSON);
        Files.writeString(seeds.file("gson", "seed.json"), JSON);
        Files.writeString(seeds.file("jsoup", "seed.html"), HTML);
        Files.writeString(seeds.file("snakeyaml", "seed.yaml"), YAML);
    }

    private Path file(String target, String name) throws IOException {
        return Files.createDirectories(root.resolve(target)).resolve(name);
    }

    private void zip(String name, int method) throws IOException {
        CRC32 checksum = new CRC32();
        checksum.update(TEXT);
        ZipEntry entry = new ZipEntry("fish.txt");
        entry.setMethod(method);
        entry.setTime(MILLISECONDS);
        entry.setSize(TEXT.length);
        entry.setCrc(checksum.getValue());
        try (ZipOutputStream archive = new ZipOutputStream(Files.newOutputStream(file("zip", name)))) {
            archive.putNextEntry(entry);
            archive.write(TEXT);
        }
    }

    private void tar(String name, String entryName) throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry(entryName);
        entry.setModTime(MILLISECONDS);
        entry.setSize(TEXT.length);
        try (TarArchiveOutputStream archive = new TarArchiveOutputStream(Files.newOutputStream(file("tar", name)))) {
            archive.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            archive.putArchiveEntry(entry);
            archive.write(TEXT);
            archive.closeArchiveEntry();
        }
    }

    private void xz() throws IOException {
        LZMA2Options options = new LZMA2Options();
        options.setDictSize(LZMA2Options.DICT_SIZE_MIN);
        try (OutputStream packed = new XZOutputStream(Files.newOutputStream(file("xz", "seed.xz")), options)) {
            for (int i = 0; i < 3; i++) packed.write(TEXT);
        }
    }

    private void classFile() throws IOException {
        try (var compiled = Sample.class.getResourceAsStream(Sample.class.getName() + ".class")) {
            Files.write(file("bcel", "Sample.class"), compiled.readAllBytes());
        }
    }

    /** BCEL's seed is this class, as compiled. */
    static final class Sample {
        static final long LIMIT = 7;

        int sum(String[] numbers) {
            int sum = 0;
            try {
                for (String number : numbers) sum += Integer.parseInt(number);
            } catch (NumberFormatException unreadable) {
                return -1;
            }
            return sum;
        }
    }
}
