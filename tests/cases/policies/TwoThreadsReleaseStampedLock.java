// mode: check
// expect: exception java.lang.AssertionError
// A release looks at the state and then overwrites it, so two threads can both succeed.
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.StampedLock;

public class TwoThreadsReleaseStampedLock {
    static boolean releases(StampedLock lock, long stamp) {
        try {
            lock.unlockWrite(stamp);
            return true;
        } catch (IllegalMonitorStateException tooLate) {
            return false;
        }
    }

    public static void main(String[] args) throws Exception {
        StampedLock lock = new StampedLock();
        long stamp = lock.writeLock();
        FutureTask<Boolean> other = new FutureTask<>(() -> releases(lock, stamp));
        new Thread(other).start();
        assert releases(lock, stamp) != other.get();
    }
}
