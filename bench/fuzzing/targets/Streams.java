import java.io.IOException;
import java.io.InputStream;

final class Streams {
    private static final int MOST_BYTES = 16384;

    private Streams() {}

    /** A small input may unpack to gigabytes, which would waste the time of any fuzzer. */
    static void readSome(InputStream content) throws IOException {
        byte[] buffer = new byte[512];
        for (int total = 0, count; total < MOST_BYTES && (count = content.read(buffer)) > 0; ) total += count;
    }
}
