// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A compare-and-set that is tried once can fail.
import java.util.concurrent.atomic.AtomicInteger;

public class FailureIsNotRetried {
    static final AtomicInteger cell = new AtomicInteger();

    static void increment() {
        int seen = cell.get();
        if (!cell.compareAndSet(seen, seen + 1)) throw new AssertionError();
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
