// mode: check
// expect: exception java.lang.AssertionError
import java.util.*;

/** Every kind of unseeded generator can give the one combination that fails. */
public class SmallDraws {
    public static void main(String[] args) {
        int plain = new Random().nextInt(5);
        int local = java.util.concurrent.ThreadLocalRandom.current().nextInt(10, 13);
        boolean split = new SplittableRandom().nextBoolean();
        int timed = new Random(System.nanoTime()).nextInt(2, 9);
        assert !(plain == 3 && local == 11 && split && timed == 7);
    }
}
