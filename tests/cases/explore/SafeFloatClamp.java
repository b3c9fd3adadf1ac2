// mode: explore
// input: stdin 4
// expect: ok
// NaN and the infinities saturate.
import java.io.DataInputStream;

public class SafeFloatClamp {
    public static void main(String[] args) throws Exception {
        float level = new DataInputStream(System.in).readFloat();
        int[] bins = new int[11];
        bins[(int) Math.max(0f, Math.min(10f, level))]++;
    }
}
