// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// The reader's only rival waits for a monitor, so its owner must move too.
import java.util.concurrent.CountDownLatch;

public class RivalWaitsForMonitor {
    static final Object lock = new Object();
    static volatile int value, noise;

    static void write() {
        synchronized (lock) { value = 1; }
    }

    public static void main(String[] args) throws Exception {
        start(() -> {
            int seen = value;
            assert value == seen;
        });
        CountDownLatch taken = new CountDownLatch(1);
        start(() -> {
            taken.await();
            write();
        });
start(() -> { synchronized (lock) { taken.countDown(); noise = 1; noise = 2;
    }
});
start(() -> noise = 3);
}

interface Body {
    void run() throws Exception;
}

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
