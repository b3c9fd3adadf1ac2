// mode: check
// expect: incomplete too many values
// The library calls the method reference.
import java.util.OptionalDouble;

public class MathRandomByMethodReference {
    public static void main(String[] args) throws Exception {
        OptionalDouble.empty().orElseGet(Math::random);
    }
}
