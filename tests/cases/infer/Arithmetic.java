// mode: infer
// covers: saturatedAdd midpoint kind grade ceilDiv mix lerp sign narrow checked safeDivide xor hexValue rotate
// covers: lookUp compare ratio withFinally asserted
// pure: saturatedAdd midpoint kind grade ceilDiv mix lerp sign narrow checked safeDivide xor hexValue

/** Wrapping, narrowing, reals, tables and handlers. */
public class Arithmetic {
    private static final int[] LENGTHS = {31, 28, 31, 30};

    static int saturatedAdd(int a, int b) {
        long sum = (long) a + b;
        if (sum > Integer.MAX_VALUE) return Integer.MAX_VALUE;
        return sum < Integer.MIN_VALUE ? Integer.MIN_VALUE : (int) sum;
    }

    static int midpoint(int low, int high) {
        return low + (high - low) / 2;
    }

    static int kind(int a, int b, int c) {
        if (a <= 0 || b <= 0 || c <= 0) throw new IllegalArgumentException("side");
        if (a == b && b == c) return 3;
        return a == b || b == c || a == c ? 2 : 1;
    }

    static char grade(int score) {
        if (score < 0 || score > 100) throw new IllegalArgumentException("score " + score);
        return score >= 90 ? 'A' : score >= 75 ? 'B' : 'C';
    }

    static long ceilDiv(long x, long y) {
        return x / y + (x % y != 0 && (x ^ y) >= 0 ? 1 : 0);
    }

    static long mix(long x, int shift) {
        return (x ^ x >>> 33) * 0xff51afd7ed558ccdL << shift;
    }

    static double lerp(double from, double to, float t) {
        if (!(t >= 0)) return from;
        return t > 1 ? to : from + (to - from) * t;
    }

    static int sign(double x) {
        if (x != x) throw new ArithmeticException("NaN");
        return x > 0 ? 1 : x < 0 ? -1 : 0;
    }

    static byte narrow(short s, byte b, char c) {
        b += s;
        return (b & 0xff) > c ? b : (byte) (c >> 3);
    }

    static int checked(int a, int b) {
        return Math.addExact(a, b);
    }

    static int safeDivide(int a, int b) {
        try {
            return a / b;
        } catch (ArithmeticException zero) {
            return 0;
        }
    }

    static boolean xor(boolean p, boolean q, boolean r) {
        return p ? q ^ r : q == r;
    }

    static int hexValue(char c) {
        if (c >= '0' && c <= '9') return c - '0';
        if (c >= 'a' && c <= 'f') return c - 'a' + 10;
        return -1;
    }

    static int rotate(int x, int by) {
        return x << by | x >>> -by;
    }

    static int lookUp(int month) {
        return month < 1 || month > 4 ? 0 : LENGTHS[month - 1];
    }

    static int compare(long a, long b) {
        return Long.compare(a, b) * -2;
    }

    static float ratio(int a, int b) {
        return Math.abs((float) a / b);
    }

    static int withFinally(int[] a, int i) {
        try {
            return 10 / i;
        } finally {
            if (a != null && a.length > 0) a[0] = i;
        }
    }

    static int asserted(int x) {
        assert x != 3 : "three";
        return x - 2 * x;
    }

    public static void main(String[] args) {
        int[] values = {Integer.MIN_VALUE, -7, 0, 1, 3, 53, 80, 98, Integer.MAX_VALUE};
        for (int a : values) {
            for (int b : values) {
                for (Runnable test : new Runnable[] {() -> saturatedAdd(a, b), () -> midpoint(a, b),
                        () -> kind(a, b, 3), () -> kind(3, a, b), () -> grade(a), () -> ceilDiv(a, b), () -> mix(a, b),
                        () -> lerp(a, 2, b), () -> sign(a / (double) b), () -> narrow((short) a, (byte) b, 'c'),
                        () -> checked(a, b), () -> safeDivide(a, b), () -> xor(a > 1, b > 1, a > b),
                        () -> hexValue((char) a), () -> rotate(a, b), () -> lookUp(a), () -> compare(a, b),
                        () -> ratio(a, b), () -> withFinally(a < 0 ? null : new int[a % 2], b), () -> asserted(a)}) {
                    try {
                        test.run();
                    } catch (RuntimeException | AssertionError expected) {
                        // each guard is provoked
                    }
                }
            }
        }
    }
}
