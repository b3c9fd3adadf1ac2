// mode: check
// expect: exception java.lang.AssertionError
// A writer whose time is up stays in the queue for a moment, and turns a reader away from the free lock.
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.StampedLock;

public class TimedOutWriterStillBarsStampedLock {
    public static void main(String[] args) throws Exception {
        StampedLock lock = new StampedLock();
        FutureTask<Long> writer = new FutureTask<>(() -> lock.tryWriteLock(1, TimeUnit.MILLISECONDS));
        long stamp = lock.writeLock();
        new Thread(writer).start();
        lock.unlockWrite(stamp);
        assert lock.tryReadLock(0, TimeUnit.SECONDS) != 0 || writer.get() != 0;
    }
}
