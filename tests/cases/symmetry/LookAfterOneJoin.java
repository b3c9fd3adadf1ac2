// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A parent that has joined one twin may have joined either the winner or the loser.
import java.util.concurrent.atomic.AtomicInteger;

public class LookAfterOneJoin {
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
        first.join();
        assert hasWon;
        second.join();
    }
}
