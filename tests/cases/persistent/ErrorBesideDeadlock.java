// mode: check
// expect: deadlock
// options: --search dfs --keep-going
// prints: java.lang.AssertionError
// A cycle of locks ends the path, so the other threads must also run before it forms.
import java.util.concurrent.CountDownLatch;

public class ErrorBesideDeadlock {
    static final Object left = new Object(), right = new Object();
    static final CountDownLatch holding = new CountDownLatch(2);
    static volatile int value;

    static void cross(Object outer, Object inner) throws InterruptedException {
        synchronized (outer) {
            holding.countDown();
            holding.await();
            synchronized (inner) {}
        }
    }

    public static void main(String[] args) throws Exception {
        start(() -> cross(left, right));
        start(() -> cross(right, left));
        start(() -> {
            value = 1;
            value = 2;
            value = 3;
        });
        start(() -> { assert !(value == 1 && value == 2); });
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
