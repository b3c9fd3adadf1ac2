// mode: check
// expect: exception java.lang.ArrayIndexOutOfBoundsException
// The generator is unseeded, so one draw in ten is past the end.
import java.util.Random;

public class RandomPerThreadByMethodReference {
    static final ThreadLocal<Random> RANDOM = ThreadLocal.withInitial(Random::new);

    public static void main(String[] args) {
        int[] hits = new int[9];
        hits[RANDOM.get().nextInt(10)]++;
    }
}
