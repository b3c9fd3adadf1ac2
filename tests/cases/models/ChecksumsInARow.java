// mode: explore
// input: stdin 316
// expect: exception java.lang.IllegalStateException
// Each checksum covers the fields of those before it, and data is tested both before and after them.
import java.nio.ByteBuffer;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

public class ChecksumsInARow {
    public static void main(String[] args) throws Exception {
        byte[] in = System.in.readNBytes(316);
        if (in[7] != 'a') return;
        int end = 300;
        for (Checksum sum : new Checksum[] {new CRC32(), new Adler32(), new CRC32C()}) {
            sum.update(in, 0, end);
            if ((int) sum.getValue() != ByteBuffer.wrap(in).getInt(end)) return;
            end += 4;
        }
        CRC32 last = new CRC32();
        last.update(ByteBuffer.allocateDirect(end).put(in, 0, end).flip());
        if (last.getValue() != Integer.toUnsignedLong(ByteBuffer.wrap(in).getInt(end))) return;
        if (ByteBuffer.wrap(in).getInt(100) == 0x12345678) throw new IllegalStateException();
    }
}
