// mode: check
// expect: incomplete too many values
// The library draws from the program's generator.
import java.math.BigInteger;
import java.util.concurrent.ThreadLocalRandom;

public class GeneratorHandedToLibrary {
    public static void main(String[] args) throws Exception {
        assert new BigInteger(20, ThreadLocalRandom.current()).intValue() != 7;
    }
}
