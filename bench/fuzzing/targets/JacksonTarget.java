import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads JSON into a tree with Jackson, and writes it back. */
public final class JacksonTarget {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    public static void fuzzerTestOneInput(byte[] input) {
        try {
            MAPPER.writeValueAsBytes(MAPPER.readTree(input));
        } catch (IOException rejected) {
            return;
        }
    }

    public static void main(String[] arguments) throws IOException {
        fuzzerTestOneInput(Files.readAllBytes(Path.of(arguments[0])));
    }
}
