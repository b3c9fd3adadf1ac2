// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// A semaphore is no lock: both threads can hold a permit.
import java.util.concurrent.Semaphore;

public class LocksetWithTwoPermits {
    static final Semaphore permits = new Semaphore(2);
    static int x;

    public static void main(String[] args) {
        new Thread(() -> {
            permits.acquireUninterruptibly();
            int seen = x;
            permits.release();
            assert seen == 0;
        }).start();
        permits.acquireUninterruptibly();
        x = 1;
        x = 0;
        permits.release();
    }
}
