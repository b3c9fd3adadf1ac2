// mode: check
// expect: incomplete seed may come from the clock
// The hash is the same in each run here, and in none of the real ones.
import java.util.Random;

public class SeedFromIdentityHash {
    public static void main(String[] args) throws Exception {
        new Random(System.identityHashCode(new Object()) * 31L).nextInt(10);
    }
}
