// mode: check
// expect: incomplete a random value in LocalStream.main
import java.util.*;

/** The same through a stream. */
public class LocalStream {
    public static void main(String[] args) {
        assert java.util.concurrent.ThreadLocalRandom.current().longs(2).sum() != 5;
    }
}
