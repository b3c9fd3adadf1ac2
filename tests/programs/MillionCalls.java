/** A million calls, on far more paths than infer keeps. */
public class MillionCalls {
    static final class Meter {
        private int level;
        private long total;

        void add(int amount) {
            if (amount < 0) throw new IllegalArgumentException("negative");
            level = level + amount > 1000 || level + amount < 0 ? 0 : level + amount;
            total += amount;
        }
    }

    static int steps(int n) {
        int steps = 0;
        for (; n > 1 && steps < 12; steps++) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
        return steps;
    }

    static int[] pair(int n) {
        return new int[] {n, n % 7 == 0 ? -n : n};
    }

    public static void main(String[] args) {
        Meter meter = new Meter();
        for (int i = Integer.parseInt(args[0]); i > 0; i--) meter.add(steps(pair(i)[0]));
    }
}
