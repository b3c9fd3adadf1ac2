// mode: check
// expect: incomplete source of randomness
import java.util.*;

/** The same through SecureRandom. */
public class RandomUuid {
    public static void main(String[] args) {
        assert UUID.randomUUID().getLeastSignificantBits() != 5;
    }
}
