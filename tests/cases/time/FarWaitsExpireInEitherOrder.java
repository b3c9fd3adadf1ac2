// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last --stall 0 --no-early-parks
// The other thread wakes first only if it has begun to wait before the second reading, which takes a microsecond.
import java.util.concurrent.locks.LockSupport;

public class FarWaitsExpireInEitherOrder {
    static volatile String last;

    static void waitFor(long nanoseconds) {
        LockSupport.parkNanos(nanoseconds);
        last = Thread.currentThread().getName();
    }

    public static void main(String[] args) throws Exception {
        System.nanoTime();
        Thread other = new Thread(() -> waitFor(10_000_000_000L), "other");
        other.start();
        System.nanoTime();
        waitFor(9_999_999_500L);
        other.join();
        assert last.equals("other");
    }
}
