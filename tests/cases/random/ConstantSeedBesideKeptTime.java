// mode: check
// expect: ok
// A constant cannot come from the clock.
import java.util.Random;

public class ConstantSeedBesideKeptTime {
    static long started;

    public static void main(String[] args) throws Exception {
        started = System.nanoTime();
        long seed = 42;
        assert new Random(seed).nextInt(10) == 0;
    }
}
