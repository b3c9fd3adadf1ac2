// mode: check
// expect: ok
// These get their state without a public constructor.
import java.io.*;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;

public class SeededGeneratorsAreNoCopies {
    public static void main(String[] args) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(new Random(1));
        Random read = (Random) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assert read.nextLong() == new Random(1).nextLong();
        assert new SplittableRandom(1).split().nextLong() == new SplittableRandom(1).split().nextLong();
        for (String name : new String[] {"L32X64MixRandom", "L64X1024MixRandom", "Xoshiro256PlusPlus"}) {
            assert derived(name).nextLong() == derived(name).nextLong();
        }
    }

    static RandomGenerator derived(String name) {
        RandomGenerator first = RandomGeneratorFactory.of(name).create(new byte[] {1, 2, 3});
        return first instanceof RandomGenerator.SplittableGenerator splittable
                ? splittable.splits(1).findFirst().get()
                : ((RandomGenerator.JumpableGenerator) first).copyAndJump();
    }
}
