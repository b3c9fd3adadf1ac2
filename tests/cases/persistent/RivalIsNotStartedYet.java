// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A parent stands for the children that it has yet to start.
import java.util.concurrent.CountDownLatch;

public class RivalIsNotStartedYet {
    static volatile int value, noise;

    public static void main(String[] args) throws Exception {
        CountDownLatch go = new CountDownLatch(1);
        start(() -> {
            go.await();
            int seen = value;
            assert value == seen;
        });
        start(() -> {
            go.await();
            noise = 1;
            start(() -> value = 1);
        });
        start(() -> {
            go.await();
            noise = 2;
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
}
