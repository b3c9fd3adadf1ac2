// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A latch that is counted down more often than it needs does not tell that each thread has come so far.
import java.util.concurrent.CountDownLatch;

public class LatchWithSpareCount {
    static final CountDownLatch done = new CountDownLatch(1);
    static int result;

    public static void main(String[] args) throws Exception {
        start(() -> {
            result = 1;
            done.countDown();
        });
        start(() -> done.countDown());
        done.await();
        assert result == 1;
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
