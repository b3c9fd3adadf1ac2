import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Feeds a file to one of three parsers. What a parser documents as its answer to bad input is no crash. */
public final class Parse {
    private Parse() {}

    public static void main(String[] arguments) throws IOException {
        parse(arguments[0], Files.readAllBytes(Path.of(arguments[1])));
    }

    public static void parse(String parser, byte[] bytes) {
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        switch (parser) {
            case "gson" -> Json.parse(text);
            case "jsoup" -> org.jsoup.Jsoup.parse(text);
            case "snakeyaml" -> Yaml.parse(text);
            default -> throw new IllegalArgumentException(parser);
        }
    }

    private static final class Json {
        static void parse(String text) {
            try {
                com.google.gson.JsonParser.parseString(text);
            } catch (com.google.gson.JsonParseException rejected) {
                return;
            }
        }
    }

    private static final class Yaml {
        static void parse(String text) {
            try {
                new org.yaml.snakeyaml.Yaml(new org.yaml.snakeyaml.constructor.SafeConstructor(
                        new org.yaml.snakeyaml.LoaderOptions())).load(text);
            } catch (org.yaml.snakeyaml.error.YAMLException rejected) {
                return;
            }
        }
    }
}
