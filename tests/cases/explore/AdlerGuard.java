// mode: explore
// input: file 8
// expect: exception java.lang.IllegalStateException
// Adler32, which is native, guards a payload.
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Adler32;

public class AdlerGuard {
    public static void main(String[] args) throws Exception {
        byte[] in = Files.readAllBytes(Path.of(args[0]));
        Adler32 sum = new Adler32();
        sum.update(in, 0, 4);
        if ((int) sum.getValue() != ByteBuffer.wrap(in).getInt(4)) return;
        if (in[0] == 'k' && in[3] == -2) throw new IllegalStateException();
    }
}
