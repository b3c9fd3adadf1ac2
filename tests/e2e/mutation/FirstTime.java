import java.io.FileInputStream;

/** Costs much from the cold start, opens many branches on each path, and fails only in a JVM's first run. */
public class FirstTime {
    static int sum;

    public static void main(String[] args) throws Exception {
        FileInputStream in = new FileInputStream(args[0]);
        int first = in.read(), second = in.read(), third = in.read(), bits = 0;
        if (second > 1 || third > 1) return;
        for (int bit = 1; bit < 256; bit *= 2) if ((first & bit) != 0) bits |= bit;
        for (int i = 3; i < 300; i++) if (second + third == i) throw new Error();
        if (sum != 0) return;
        for (int i = 0; i < 100000; i++) sum += i;
        if (bits == Integer.parseInt(args[1])) throw new IllegalStateException();
    }
}
