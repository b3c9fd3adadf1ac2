import java.io.DataInputStream;

/** Uses up time, heap or stack for some inputs, in the way that the first argument names. */
public class Resources {
    static volatile boolean isDone;
    static long steps;
    static Object garbage;

    static long descend(int depth, long a, long b, long c) {
        return depth == 0 ? 0 : descend(depth - 1, b, c, a) + a + b + c;
    }

    public static void main(String[] args) throws Exception {
        DataInputStream in = new DataInputStream(System.in);
        int number = in.readInt();
        switch (args[0]) {
            case "spin" -> {
                while (number == 77) Thread.onSpinWait();
            }
            case "advance" -> {
                for (int at = 0; at < 3;) at += number & 3;
            }
            case "print" -> {
                while (number == 77) System.out.println("again");
            }
            case "poll" -> {
                while (number == 77 && !isDone) Thread.sleep(10);
            }
            case "thread" -> {
                new Thread(() -> isDone = number != 77).start();
                while (!isDone) Thread.yield();
            }
            case "tally" -> {
                long rounds = 0;
                for (int at = 0; at < 3; rounds++) at += number == 77 ? 0 : 1;
                System.out.println(rounds);
            }
            case "counted" -> {
                int tally = 0;
                for (int round = 0; number == 77 && round < 300_000; round++) tally += 2;
                assert tally == 0 || tally == 600_000;
            }
            case "lines" -> {
                var lines = new java.io.BufferedReader(new java.io.InputStreamReader(in));
                while (number == 77 && !"end".equals(lines.readLine())) continue;
            }
            case "hash" -> {
                while (number == 77 && new Object().hashCode() % 100_000 != 5) continue;
            }
            case "weak" -> {
                var weak = new java.lang.ref.WeakReference<>(new Object());
                while (number == 77 && weak.get() != null) garbage = new byte[100];
            }
            case "deadline" -> {
                long end = System.nanoTime() + 2_000_000_000L;
                while (number == 77 && System.nanoTime() < end) Thread.sleep(1);
            }
            case "long" -> {
                while (number == 77 && steps < Long.MAX_VALUE / 2) steps++;
            }
            case "impossible" -> System.out.println(number < 0 ? 0 : new byte[number].length);
            case "large" -> System.out.println(new byte[number & 0x7ffffff].length);
            case "recurse" -> descend(number == 77 ? Integer.parseInt(args[1]) : 3, 1, 2, 3);
            case "warmRecurse" -> {
                for (int i = 0; number == 77 && i < 30_000; i++) descend(10, 1, 2, 3);
                descend(number == 77 ? 25_000 : 3, 1, 2, 3);
            }
            case "threadRecurse" -> new Thread(null, () -> descend(number == 77 ? 30_000 : 3, 1, 2, 3), "deep", 16 << 20).start();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
