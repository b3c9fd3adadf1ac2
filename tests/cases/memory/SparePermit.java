// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// And with a permit that nobody waits for.
import java.util.concurrent.Semaphore;

public class SparePermit {
    static int data;
    static boolean ready;
    static final Semaphore permits = new Semaphore(1);

    public static void main(String[] args) throws Exception {
        new Thread(() -> { data = 42; ready = true; permits.release(); }).start();
        new Thread(() -> { if (ready) { permits.acquireUninterruptibly(); assert data == 42; } }).start();
    }
}
