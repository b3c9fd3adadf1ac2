// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A thread that is not their parent joins one twin, which may be the winner or the loser.
import java.util.concurrent.atomic.AtomicInteger;

public class StrangerJoinsOneTwin {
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
        start(() -> {
            first.join();
            assert hasWon;
        });
    }

    interface Body { void run() throws Exception; }

    static Thread start(Body body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        thread.start();
        return thread;
    }
}
