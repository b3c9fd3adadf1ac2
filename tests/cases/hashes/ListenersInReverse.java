// mode: check
// expect: exception java.lang.AssertionError
// Lambdas that capture nothing are made once for all paths, and still get other hashes.
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

public class ListenersInReverse {
    static String log = "";

    public static void main(String[] args) throws Exception {
        Set<Runnable> listeners = new HashSet<>();
        Collections.addAll(listeners, () -> log += 1, () -> log += 2, () -> log += 3, () -> log += 4, () -> log += 5);
        listeners.forEach(Runnable::run);
        assert !log.equals("54321");
    }
}
