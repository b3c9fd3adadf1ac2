// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// The reader's only rival waits until it is interrupted, so whoever may do that must move too.
import java.util.concurrent.CountDownLatch;

public class RivalWaitsForInterrupt {
    static volatile int value, noise;

    public static void main(String[] args) throws Exception {
        start(() -> {
            int seen = value;
            assert value == seen;
        });
        Thread waiter = start(() -> {
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException expected) {
                value = 1;
            }
        });
        start(() -> {
            noise = 1;
            waiter.interrupt();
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
