// mode: explore
// input: file 6
// expect: exception java.lang.ArithmeticException
// BigInteger's own arithmetic.
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

public class BigIntegerProduct {
    public static void main(String[] args) throws Exception {
        byte[] in = Files.readAllBytes(Path.of(args[0]));
        BigInteger price = new BigInteger(1, Arrays.copyOf(in, 3));
        if (price.testBit(5)) System.out.println(price.multiply(BigInteger.valueOf(1000)).intValueExact());
    }
}
