// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// After a failure the loop calls the same getter, but of another object.
import java.util.concurrent.atomic.AtomicInteger;

public class RetryReadsAnotherObject {
    static final AtomicInteger cell = new AtomicInteger(), fallback = new AtomicInteger(-1);

    static void increment() {
        int seen = cell.get();
        while (seen >= 0 && !cell.compareAndSet(seen, seen + 1)) seen = fallback.get();
        assert seen >= 0;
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
