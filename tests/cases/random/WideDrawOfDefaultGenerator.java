// mode: check
// expect: incomplete too many values
// A copy draws what its unseeded original would.
import java.util.random.RandomGenerator;

public class WideDrawOfDefaultGenerator {
    public static void main(String[] args) throws Exception {
        RandomGenerator.JumpableGenerator.of("Xoshiro256PlusPlus").copy().nextDouble();
    }
}
