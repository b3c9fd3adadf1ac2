// mode: check
// expect: incomplete seed may come from the clock
// The reading reaches the generator through a field and a parameter.
import java.util.Random;

public class SeedKeptInField {
    static final long START = System.currentTimeMillis();

    static int draw(long seed) {
        Random random = new Random(1);
        random.setSeed(seed);
        return random.nextInt(10);
    }

    public static void main(String[] args) throws Exception {
        draw(START * 31 + 7);
    }
}
