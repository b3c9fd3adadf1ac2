// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs --timeouts last
// One stall before two long waits begin makes both late; a stall at the end of each would be too much in all.
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

public class ShortWaitDelaysLongOnes {
    static final CountDownLatch go = new CountDownLatch(1), never = new CountDownLatch(1);
    static volatile boolean isFirstUp, isSecondUp;

    static void nap(int milliseconds) throws InterruptedException { never.await(milliseconds, TimeUnit.MILLISECONDS); }

    public static void main(String[] args) throws Exception {
        start(() -> {
            go.await();
            nap(100);
            isFirstUp = true;
        });
        start(() -> {
            go.await();
            nap(1000);
            isSecondUp = true;
        });
        start(() -> {
            go.await();
            nap(40);
            nap(90);
            boolean wasFirstUp = isFirstUp;
            nap(900);
            assert wasFirstUp || isSecondUp;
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
