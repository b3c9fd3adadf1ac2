// mode: check
// expect: incomplete seed may come from the clock
// The library reads the clock for the program.
import java.time.Instant;
import java.util.SplittableRandom;

public class SeedFromInstant {
    public static void main(String[] args) throws Exception {
        new SplittableRandom(Instant.now().toEpochMilli()).nextInt(10);
    }
}
