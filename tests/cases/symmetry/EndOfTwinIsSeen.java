// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A look at a twin's Thread races with its end, and shows that this one is through.
import java.util.concurrent.atomic.AtomicInteger;

public class EndOfTwinIsSeen {
    static final AtomicInteger tickets = new AtomicInteger();
    static volatile boolean hasWon;

    static Thread twin() {
        return new Thread(() -> {
            Thread.yield(); // so that the first round already finds them to be twins
            if (tickets.getAndIncrement() == 0) hasWon = true;
        });
    }

    public static void main(String[] args) throws Exception {
        Thread first = twin(), second = twin();
        first.start();
        second.start();
        assert first.getThreadGroup() != null || hasWon;
        first.join();
        second.join();
    }
}
