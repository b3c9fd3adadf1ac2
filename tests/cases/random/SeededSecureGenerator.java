// mode: check
// expect: incomplete a random value
// Two of these with one seed draw alike.
import java.security.SecureRandom;

public class SeededSecureGenerator {
    static int draw() throws Exception {
        SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
        random.setSeed(42);
        return random.nextInt(10);
    }

    public static void main(String[] args) throws Exception {
        assert draw() == draw();
    }
}
