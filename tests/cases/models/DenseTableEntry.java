// mode: explore
// input: stdin 3
// expect: exception java.lang.IllegalStateException
// One entry of a large table of noise is wanted.
import java.util.Random;

public class DenseTableEntry {
    public static void main(String[] args) throws Exception {
        int[] noise = new Random(7).ints(100_000).toArray();
        int index = System.in.read() << 16 | System.in.read() << 8 | System.in.read();
        if (index < noise.length && noise[index] == noise[77_777]) throw new IllegalStateException();
    }
}
