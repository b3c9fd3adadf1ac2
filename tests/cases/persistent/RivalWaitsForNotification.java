// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// The reader's only rival is in a wait set, so whoever may notify it must move too.
public class RivalWaitsForNotification {
    static final Object lock = new Object();
    static volatile int value, noise;

    static void wake() {
        noise = 1;
        noise = 2;
        synchronized (lock) { lock.notify(); }
    }

    public static void main(String[] args) throws Exception {
        start(() -> {
            int seen = value;
            assert value == seen;
        });
        start(() -> {
            synchronized (lock) {
                start(() -> wake());
                lock.wait();
            }
            value = 1;
        });
        start(() -> noise = 3);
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
