import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jsoup.Jsoup;

/** Parses HTML with jsoup, which rejects nothing. */
public final class JsoupTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        Jsoup.parse(new String(input, StandardCharsets.UTF_8));
    }

    public static void main(String[] arguments) throws IOException {
        fuzzerTestOneInput(Files.readAllBytes(Path.of(arguments[0])));
    }
}
