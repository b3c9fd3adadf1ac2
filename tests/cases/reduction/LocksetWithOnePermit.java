// mode: check
// grade: basic
// expect: ok
// The twin of LocksetWithTwoPermits. With one permit the semaphore does exclude.
import java.util.concurrent.Semaphore;

public class LocksetWithOnePermit {
    static final Semaphore permits = new Semaphore(1);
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
