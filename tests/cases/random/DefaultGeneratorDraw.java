// mode: check
// expect: exception java.lang.AssertionError
// The default generator is unseeded, so 7 can be drawn.
import java.util.random.RandomGenerator;

public class DefaultGeneratorDraw {
    public static void main(String[] args) {
        assert RandomGenerator.getDefault().nextInt(10) != 7;
    }
}
