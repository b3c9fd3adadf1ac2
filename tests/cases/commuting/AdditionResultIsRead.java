// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// An addition whose result is read, here through two returns, shows its place in the order.
import java.util.concurrent.atomic.AtomicInteger;

public class AdditionResultIsRead {
    static final AtomicInteger counter = new AtomicInteger();

    static int next() { return counter.getAndIncrement(); }

    public static void main(String[] args) throws Exception {
        both(() -> { assert next() == 0; }, () -> next());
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
