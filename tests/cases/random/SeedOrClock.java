// mode: check
// expect: incomplete seed may come from the clock
// Only one way to the constructor passes the clock, so the other seed is no choice.
import java.util.Random;

public class SeedOrClock {
    static int draw(long seed) {
        return new Random(seed != 0 ? seed : System.nanoTime()).nextInt(10);
    }

    public static void main(String[] args) throws Exception {
        draw(0);
        assert draw(42) == draw(42);
    }
}
