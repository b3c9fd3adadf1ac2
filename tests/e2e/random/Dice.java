import java.security.SecureRandom;
import java.util.*;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/** A library: it goes into a jar of its own. */
public class Dice {
    public static final Random SHARED = new Random();
    private final Random given;

    public Dice(Random given) { this.given = given; }

    public static class Loaded extends Random {
        public long roll() { return nextLong(); }
    }

    public static List<Object> ofEachKind() {
        byte[] bytes = new byte[11];
        new SecureRandom().nextBytes(bytes);
        return List.of(SHARED.nextLong(), new Random().nextLong(), new Random(System.nanoTime()).nextLong(),
                Math.random(), ThreadLocalRandom.current().nextLong(), new SplittableRandom().nextLong(),
                new Random().longs(1).sum(), new Loaded().roll(), Arrays.toString(bytes), UUID.randomUUID());
    }

    public static long shared() { return SHARED.nextLong(); }
    public static int small() { return new Random().nextInt(6); }
    public static long local() { return ThreadLocalRandom.current().nextLong(); }
    public static int rollWith(Random generator) { local(); return generator.nextInt(6); }
    public static double call(DoubleSupplier supplier) { return supplier.getAsDouble(); }
    public static int first(IntStream stream) { return stream.findFirst().getAsInt(); }
    public int rollAfterOwnDraw() { ThreadLocalRandom.current().nextBoolean(); return roll(); }
    public int roll() { return given.nextInt(6); }
    public void fill() { given.nextBytes(new byte[8]); }
}
