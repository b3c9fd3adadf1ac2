// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// The compare-and-set does not check what the round has read, so that may be stale.
import java.util.concurrent.atomic.AtomicInteger;

public class LoopReadsAnotherObject {
    static final AtomicInteger source = new AtomicInteger(1), copy = new AtomicInteger();
    static int early;

    static void copy() {
        int seen;
        do {
            seen = source.get();
        } while (!copy.compareAndSet(0, seen));
    }

    public static void main(String[] args) throws Exception {
        both(() -> copy(), () -> {
            source.set(2);
            early = copy.get();
        });
        assert early != 0 || copy.get() == 2;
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
