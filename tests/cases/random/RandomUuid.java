// mode: check
// expect: ok
// prints: fixed random values inside libraries
import java.util.*;

/** Random UUIDs are well-formed, and differ between calls and between threads. */
public class RandomUuid {
    static UUID other;

    public static void main(String[] args) throws Exception {
        Thread thread = new Thread(() -> other = UUID.randomUUID());
        thread.start();
        UUID first = UUID.randomUUID(), second = UUID.randomUUID();
        thread.join();
        assert first.version() == 4 && first.variant() == 2;
        assert new HashSet<>(List.of(first, second, other)).size() == 3;
    }
}
