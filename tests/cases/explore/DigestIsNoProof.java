// mode: explore
// input: file 8
// expect: incomplete
// options: --time-limit 1
// What the solver cannot invert is never called safe.
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;

public class DigestIsNoProof {
    public static void main(String[] args) throws Exception {
        byte[] digest = MessageDigest.getInstance("MD5").digest(Files.readAllBytes(Path.of(args[0])));
        assert ByteBuffer.wrap(digest).getLong() != 0x25d55ad283aa400aL;
    }
}
