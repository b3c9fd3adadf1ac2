import java.io.FileInputStream;

/** Costs much from the cold start, has no end of paths, and fails for one text, only in a JVM's first run. */
public final class LastSeed {
    private static int sum;

    private LastSeed() {}

    public static void main(String[] arguments) throws Exception {
        byte[] bytes = new FileInputStream(arguments[0]).readAllBytes();
        int bits = 0;
        for (byte each : bytes) {
            for (int bit = 1; bit < 256; bit *= 2) {
                if ((each & bit) != 0) bits++;
            }
        }
        if (sum != 0) return;
        for (int i = 0; i < 300000; i++) sum += i;
        if (new String(bytes, "ISO-8859-1").equals("the one seed that fails!")) throw new IllegalStateException();
    }
}
