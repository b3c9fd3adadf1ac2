// mode: check
// expect: ok
// The library's own draws decide nothing.
import java.math.BigInteger;

public class PrimalityTestDrawsForItself {
    public static void main(String[] args) throws Exception {
        assert BigInteger.valueOf(1_000_003).isProbablePrime(10);
    }
}
