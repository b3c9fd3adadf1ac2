// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A twin that asks for its own Thread shows which of the two has won.
import java.util.concurrent.atomic.AtomicInteger;

public class TwinAsksForItself {
    static final AtomicInteger tickets = new AtomicInteger();
    static Thread winner;

    static Thread twin() {
        return new Thread(() -> {
            Thread.yield(); // so that the first round already finds them to be twins
            if (tickets.getAndIncrement() == 0) winner = Thread.currentThread();
        });
    }

    public static void main(String[] args) throws Exception {
        Thread first = twin(), second = twin();
        first.start();
        second.start();
        first.join();
        second.join();
        assert winner == first;
    }
}
