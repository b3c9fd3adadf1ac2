// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// An update runs its function on the same value again only if a round between has read another.
import java.util.concurrent.atomic.AtomicInteger;

public class UpdateFunctionHasEffects {
    static final AtomicInteger cell = new AtomicInteger();
    static int zerosSeen;

    static int addTen(int value) {
        if (value == 0) zerosSeen++;
        return value + 10;
    }

    public static void main(String[] args) throws Exception {
        both(() -> cell.updateAndGet(value -> addTen(value)), () -> {
            cell.set(1);
            cell.set(0);
        });
        assert zerosSeen <= 1;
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
