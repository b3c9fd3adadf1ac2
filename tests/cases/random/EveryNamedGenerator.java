// mode: check
// expect: ok
// options: --show-output
// prints: all drew 77
// Each algorithm tries every value of a small range.
import gov.nasa.jpf.vm.Verify;
import java.util.Arrays;
import java.util.random.RandomGenerator;

public class EveryNamedGenerator {
    public static void main(String[] args) throws Exception {
        String[] names = {"L32X64MixRandom", "L64X128MixRandom", "L64X128StarStarRandom", "L64X256MixRandom",
            "L64X1024MixRandom", "L128X128MixRandom", "L128X256MixRandom", "L128X1024MixRandom", "Xoroshiro128PlusPlus",
            "Xoshiro256PlusPlus", "Random", "SplittableRandom"};
        RandomGenerator[] generators = Arrays.stream(names).map(RandomGenerator::of).toArray(RandomGenerator[]::new);
        if (generators[Verify.getInt(0, names.length - 1)].nextInt(100) == 77 && Verify.incrementCounter(0) == names.length) {
            System.out.println("all drew 77");
        }
    }
}
