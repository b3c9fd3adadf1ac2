// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A round that fails is not idle if a field counts it.
import java.util.concurrent.atomic.AtomicInteger;

public class RoundsCountedInHeap {
    static final AtomicInteger cell = new AtomicInteger();
    static int rounds;

    static void increment() {
        int seen;
        do {
            seen = cell.get();
            rounds++;
        } while (!cell.compareAndSet(seen, seen + 1));
    }

    public static void main(String[] args) throws Exception {
        both(() -> increment(), () -> cell.set(5));
        assert rounds == 1;
    }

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
