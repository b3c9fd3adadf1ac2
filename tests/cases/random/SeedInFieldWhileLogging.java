// mode: check
// expect: ok
// The readings are only printed.
import java.util.Random;
import java.util.logging.Logger;

public class SeedInFieldWhileLogging {
    static long seed = 42;

    public static void main(String[] args) throws Exception {
        long start = System.nanoTime();
        Logger.getGlobal().info("started");
        System.out.printf("%s took %d%n", seed, System.nanoTime() - start);
        assert new Random(seed).nextInt(10) == 0;
    }
}
