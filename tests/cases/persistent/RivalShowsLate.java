// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// The reader seems to have no rival left, until a later path shows one more use of a cell that is contended already.
import java.util.concurrent.CountDownLatch;

public class RivalShowsLate {
    static volatile int value, phase;

    public static void main(String[] args) throws Exception {
        both(() -> value = 1, () -> value = 1);
        CountDownLatch go = new CountDownLatch(1);
        start(() -> {
            go.await();
            int seen = value;
            assert value == seen;
        });
        start(() -> {
            go.await();
            if (phase == 1 && phase == 2) value = 2;
        });
        start(() -> {
            go.await();
            phase = 1;
            phase = 2;
        });
        go.countDown();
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

    static void both(Body one, Body other) throws InterruptedException {
        Thread first = start(one), second = start(other);
        first.join();
        second.join();
    }
}
