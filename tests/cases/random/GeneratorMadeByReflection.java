// mode: check
// expect: exception java.lang.AssertionError
// Reflection constructs the generator for the program.
import java.util.Random;

public class GeneratorMadeByReflection {
    public static void main(String[] args) throws Exception {
        assert Random.class.getConstructor().newInstance().nextInt(10) != 7;
    }
}
