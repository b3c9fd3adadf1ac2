package shop;

import java.io.File;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/** Targets for --tests. The property `fault` changes some results, which the tests must notice. */
public class Results {
    private record Pair(Shop.Kind kind, long[] values) {}

    static class Refusal extends Exception {}

    static class Opaque {
        final float share = 0.1f;
    }

    private static final int FAULT = Integer.getInteger("fault", 0);
    private static int calls;

    static Object values(int which) throws Refusal {
        calls++;
        switch (which) {
            case 0: return calls + FAULT;
            case 1: return "\"\\u0022 */ \\\n\r\0\u20ac\ud800" + FAULT;
            case 2: return new double[] {Double.NaN, -0.0, FAULT};
            case 3: return Shop.Kind.values()[FAULT];
            case 4: return new Pair(Shop.Kind.GIFT, new long[] {Long.MIN_VALUE + FAULT});
            case 5: return Map.of('\'', List.of((byte) -1), 'b', Set.of((short) FAULT, true));
            case 6: return FAULT == 0 ? null : "";
            case 7: return Optional.of(List.of(new Opaque(), new StringBuilder().append(FAULT)));
            case 8: return new HashSet<>(List.of(Shop.Kind.FOOD, Shop.Kind.values()[1 + FAULT]));
            case 9: return "\u20ac".repeat(30000 + FAULT);
            case 10: throw new IllegalStateException("a crash");
            default:
                if (FAULT == 0) throw new Refusal();
                return calls;
        }
    }

    static Object unsteady(int which) throws InterruptedException {
        switch (which) {
            case 0: return new Object().toString();
            case 1: return System.nanoTime();
            case 2: return new Random().nextInt(2);
            case 3: return Math.random();
            case 4: return List.copyOf(Set.of("a", "b", "c"));
            case 5: return new HashMap<>(Map.of(Shop.Kind.FOOD, 1)).toString();
            case 6: return new Shop.Line(Shop.Kind.FOOD, 1).hashCode();
            case 7: return new File("absent").delete();
            case 8: return java.time.Instant.now().toString();
            case 9: return java.util.UUID.randomUUID().toString();
            case 10: return System.getenv("HOME");
            case 11: return new HashSet<>(List.of(Shop.Kind.values())).iterator().next();
            case 12:
                Thread thread = new Thread(() -> calls++);
                thread.start();
                return calls;
            case 13:
                System.exit(0);
                return 0;
            default: return String.format("%s %d", "steady", new Random(1).nextInt(9));
        }
    }

    static void fill(int[] values) {
        if (values.length > 0) values[0] = 7 + FAULT;
    }

    static void nothing(int value) {
        if (value > 0) calls++;
    }

    public static void main(String[] arguments) throws Exception {
        int first = System.in.read(), second = new java.io.FileInputStream(arguments[0]).read();
        if (first == '"') System.out.println("quote \u20ac " + (++calls + FAULT));
        else if (second == '\\') System.out.println("backslash " + (++calls + FAULT));
        else if (second == 'n') System.out.println(arguments[0]);
        else System.out.print(FAULT);
    }
}
