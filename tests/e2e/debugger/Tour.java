import java.util.ArrayList;
import java.util.List;

/** One thread through many kinds of code, so that a real JVM can say what a debugger should see. */
public class Tour {
    static final int LIMIT = 3;
    static long total = 1L << 40;
    int count;
    final List<String> names = new ArrayList<>();

    interface Shape {
        default int sides() {
            return 4;
        }
    }

    static class Late implements Shape {
        static int made = 7;

        Late() {
            made++;
        }

        @Override
        public String toString() {
            return "late " + made;
        }
    }

    synchronized int add(int amount, String name) {
        names.add(name);
        count += amount;
        return count;
    }

    static synchronized void fail(boolean really) {
        if (really) {
            throw new IllegalStateException("planned");
        }
    }

    static int branches(int value) {
        int result = value > 1
                ? value * 2
                : -1;
        switch (value) {
            case 0:
                result++;
                break;
            case 1:
                result--;
            default:
                result += 10;
                break;
        }
        do {
            value--;
            if (value == 1) {
                continue;
            }
            result ^= value;
        } while (value > 0);
        return result;
    }

    static void values(byte small, char letter, double real) {
        short middle = -300;
        float part = 1.5f;
        boolean flag = true;
        long big = -1L << 33;
        int[] numbers = {1, -2, 3};
        String[][] words = {{"a", null}, {}};
        String text = "h\u00e9 \ud83d\ude00\0!";
        Object type = Tour.class;
        total += small; // values
    }

    public static void main(String[] args) {
        Tour tour = new Tour();
        for (int i = 0; i < LIMIT; i++) {
            int sum = tour.add(branches(i),
                    "n" + i);
            total += sum;
        }
        try {
            fail(true);
        } catch (IllegalStateException expected) {
            tour.count = -1;
        } finally {
            total--;
        }
        Shape shape = new Late();
        synchronized (shape) {
            synchronized (tour) {
                tour.add(shape.sides(), "held"); // held
            }
        }
        values((byte) -5, 'x', 2.25);
        System.out.println("toured");
        int zero = tour.count - 3;
        total /= zero; // fails
    }
}
