// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// The reader's only rival joins a thread, which must move too.
public class RivalWaitsForEnd {
    static volatile int value, noise;

    public static void main(String[] args) throws Exception {
        start(() -> {
            int seen = value;
            assert value == seen;
        });
        Thread awaited = start(() -> noise = 1);
        start(() -> noise = 2);
        start(() -> {
            awaited.join();
            value = 1;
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
