// mode: run
import java.util.Objects;
import java.util.function.IntSupplier;

/** The JDK methods that the interpreter does in place, at their edges, and calls that see many classes. */
public class Intrinsics {
    static final int[] INTS = {Integer.MIN_VALUE, -2, -1, 0, 1, 7, Integer.MAX_VALUE};
    static final long[] LONGS = {Long.MIN_VALUE, -1L << 32, Integer.MIN_VALUE, -1, 0, 1L << 31, 1L << 32, Long.MAX_VALUE};

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException thrown) {
            System.out.println(thrown + " in " + thrown.getStackTrace()[0].getMethodName());
        }
    }

    public static void main(String[] args) {
        for (int a : INTS) {
            for (int b : INTS) System.out.print(Math.min(a, b) + " " + Math.max(a, b) + " ");
            System.out.println((long) Math.abs(a) + " " + Float.floatToRawIntBits(Float.intBitsToFloat(a)));
        }
        for (long a : LONGS) {
            for (long b : LONGS) System.out.print(Math.min(a, b) + " " + Math.max(a, b) + " " + (a < b) + (a >= b) + " ");
            System.out.println(Math.abs(a) + " " + Double.doubleToRawLongBits(Double.longBitsToDouble(a)));
        }
        for (String text : new String[] {"", "a\u00ff", "\u20ac\uffffb", null}) {
            attempt(() -> System.out.println(text.length()));
            attempt(() -> System.out.println(text.getClass()));
            attempt(() -> System.out.println(Objects.requireNonNull(text) == text));
            for (int index : new int[] {Integer.MIN_VALUE, -1, 0, 1, 2, 3, 4}) {
                attempt(() -> System.out.println((int) text.charAt(index)));
            }
        }
        IntSupplier[] kinds = {() -> 1, () -> 20, () -> 300, () -> 4000, () -> 50000};
        long sum = 0;
        for (int i = 0; i < 100; i++) sum = sum * 3 + kinds[i * i % 7 % kinds.length].getAsInt();
        System.out.println(sum);
    }
}
