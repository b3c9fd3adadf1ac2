import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/** Loads YAML with SnakeYAML, into the standard types alone. */
public final class SnakeYamlTarget {
    public static void fuzzerTestOneInput(byte[] input) {
        try {
            new Yaml(new SafeConstructor(new LoaderOptions())).load(new String(input, StandardCharsets.UTF_8));
        } catch (YAMLException rejected) {
            return;
        }
    }

    public static void main(String[] arguments) throws IOException {
        fuzzerTestOneInput(Files.readAllBytes(Path.of(arguments[0])));
    }
}
