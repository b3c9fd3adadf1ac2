// mode: explore
// input: stdin 148
// expect: exception java.lang.IllegalStateException
// Digests are compared with fields, at once and byte by byte.
import java.security.MessageDigest;
import java.util.Arrays;

public class DigestsGuardPayload {
    static byte[] digest(String name, byte[] in, int end) throws Exception {
        return MessageDigest.getInstance(name).digest(Arrays.copyOf(in, end));
    }

    public static void main(String[] args) throws Exception {
        byte[] in = System.in.readNBytes(148);
        if (!Arrays.equals(digest("MD5", in, 100), Arrays.copyOfRange(in, 100, 116))) return;
        if (!MessageDigest.isEqual(digest("SHA-256", in, 116), Arrays.copyOfRange(in, 116, 148))) return;
        if (in[3] == 'o' && in[90] == 'k') throw new IllegalStateException();
    }
}
