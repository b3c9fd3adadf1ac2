// mode: check
// expect: exception java.lang.AssertionError
// A reader that was woken has the lock a moment before it leaves the queue.
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.StampedLock;

public class StampedReaderHoldsLockWhileQueued {
    public static void main(String[] args) throws Exception {
        StampedLock lock = new StampedLock();
        long stamp = lock.writeLock();
        new Thread(lock::readLock).start();
        lock.unlockWrite(stamp);
        assert !lock.isReadLocked() || lock.tryReadLock(0, TimeUnit.SECONDS) != 0;
    }
}
