// mode: explore
// input: file 3
// expect: ok
// Tables in both directions.
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;

public class SafeBase64RoundTrip {
    public static void main(String[] args) throws Exception {
        byte[] in = Files.readAllBytes(Path.of(args[0]));
        assert Arrays.equals(in, Base64.getDecoder().decode(Base64.getEncoder().encodeToString(in)));
    }
}
