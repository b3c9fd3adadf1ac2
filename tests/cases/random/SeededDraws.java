// mode: check
// expect: ok
import java.util.*;

/** A seed fixes the sequence, also when it is set later; and the JDK may draw for itself. */
public class SeededDraws {
    public static void main(String[] args) {
        Random later = new Random();
        later.setSeed(42);
        assert new Random(42).nextInt(10) == 0 && later.nextInt(10) == 0 && later.nextDouble() > 0;
        new java.util.concurrent.ConcurrentSkipListMap<>(Map.of(1, 2, 3, 4)).put(5, 6);
        assert java.math.BigInteger.valueOf(97).isProbablePrime(10);
    }
}
