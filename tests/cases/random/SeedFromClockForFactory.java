// mode: check
// expect: incomplete seed may come from the clock
// The factory passes the seed on.
import java.util.random.RandomGeneratorFactory;

public class SeedFromClockForFactory {
    public static void main(String[] args) throws Exception {
        RandomGeneratorFactory.getDefault().create(System.nanoTime()).nextInt(10);
    }
}
