// mode: explore
// input: file 6
// expect: exception java.lang.NegativeArraySizeException
// A variable-length integer, shifted by a growing count into the sign.
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

public class VarintLength {
    public static void main(String[] args) throws Exception {
        ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(Path.of(args[0])));
        int size = 0;
        for (int shift = 0; shift < 35; shift += 7) {
            byte next = in.get();
            size |= (next & 0x7f) << shift;
            if (next >= 0) break;
        }
        if (size <= 64) System.out.println(new int[size].length);
    }
}
