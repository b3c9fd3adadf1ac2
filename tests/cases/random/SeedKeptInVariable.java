// mode: check
// expect: incomplete seed may come from the clock
// The time is no seed, though both generators draw alike.
import java.util.Random;

public class SeedKeptInVariable {
    public static void main(String[] args) throws Exception {
        long seed = System.nanoTime() % 100;
        System.out.println("seed " + seed);
        assert new Random(seed).nextInt(10) == new Random(seed).nextInt(10);
    }
}
