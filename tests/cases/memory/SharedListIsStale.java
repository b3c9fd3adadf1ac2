// mode: check
// expect: exception java.lang.AssertionError
// prints: ArrayList@1.size = 0 (stale
// The JDK's classes that are not thread-safe get no trust.
import java.util.ArrayList;
import java.util.List;

public class SharedListIsStale {
    static final List<String> list = new ArrayList<>();
    static boolean ready;

    public static void main(String[] args) throws Exception {
        both(() -> { list.add("a"); ready = true; }, () -> { assert !ready || !list.isEmpty(); });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
