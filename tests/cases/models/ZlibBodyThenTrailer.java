// mode: explore
// input: stdin 14
// expect: exception java.lang.IllegalStateException
// The whole of a zlib stream is read, so its Adler-32 sum must be right.
import java.io.IOException;
import java.util.zip.InflaterInputStream;

public class ZlibBodyThenTrailer {
    public static void main(String[] args) throws Exception {
        try {
            byte[] body = new InflaterInputStream(System.in).readNBytes(4);
            if (body.length == 3 && body[0] == 'o' && body[2] == -3) throw new IllegalStateException();
        } catch (IOException malformed) {
            return;
        }
    }
}
