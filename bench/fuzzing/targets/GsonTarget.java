import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads JSON into a tree with Gson, and writes it back. */
public final class GsonTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        try {
            JsonParser.parseString(new String(input, StandardCharsets.UTF_8)).toString();
        } catch (JsonParseException rejected) {
            return;
        }
    }

    public static void main(String[] arguments) throws IOException {
        fuzzerTestOneInput(Files.readAllBytes(Path.of(arguments[0])));
    }
}
