// mode: check
// expect: ok
import java.util.*;

/** A choice takes only values that the draw can give. */
public class DrawsStayInRange {
    public static void main(String[] args) {
        int value = new Random().nextInt(-2, 3);
        assert value >= -2 && value < 3;
        assert java.util.concurrent.ThreadLocalRandom.current().nextInt(4) < 4;
    }
}
