// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A round that fails is not idle if a local counts it.
import java.util.concurrent.atomic.AtomicInteger;

public class RoundsCountedInLocal {
    static final AtomicInteger cell = new AtomicInteger();

    static void increment() {
        int seen, rounds = 0;
        do {
            seen = cell.get();
            rounds++;
        } while (!cell.compareAndSet(seen, seen + 1));
        assert rounds == 1;
    }

    public static void main(String[] args) throws Exception { both(() -> increment(), () -> cell.set(5)); }

    static Thread start(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }

    static void both(Runnable one, Runnable other) throws InterruptedException {
        Thread first = start(one), second = start(other);
        first.join();
        second.join();
    }
}
