// mode: check
// expect: ok
// Measuring how long it took leaves the seeds as they are.
import java.util.Random;

public class SeededWhileTimed {
    static long seed = 42;

    public static void main(String[] args) throws Exception {
        long start = System.nanoTime();
        for (int i = 0; i < 3; i++) assert new Random(seed + i).nextInt(10) == new Random(42 + i).nextInt(10);
        System.out.println("took " + (System.nanoTime() - start) / 1000 + " us");
    }
}
