// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// The reader's only rival waits, so whoever can open its latch must move too.
import java.util.concurrent.CountDownLatch;

public class RivalWaitsForLatch {
    static volatile int value, noise;

    public static void main(String[] args) throws Exception {
        CountDownLatch open = new CountDownLatch(1);
        start(() -> {
            int seen = value;
            assert value == seen;
        });
        start(() -> {
            open.await();
            value = 1;
        });
        start(() -> {
            noise = 1;
            open.countDown();
        });
        start(() -> noise = 2);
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
