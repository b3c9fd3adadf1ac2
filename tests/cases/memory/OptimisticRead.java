// mode: check
// expect: ok
// A StampedLock's optimistic reads race, and validation throws the bad ones away.
import java.util.concurrent.locks.StampedLock;

public class OptimisticRead {
    static final StampedLock lock = new StampedLock();
    static int x, y;

    public static void main(String[] args) throws Exception {
        both(() -> {
            long stamp = lock.writeLock();
            x = y = 1;
            lock.unlockWrite(stamp);
        }, () -> {
            long stamp = lock.tryOptimisticRead();
            int first = x, second = y;
            assert !lock.validate(stamp) || first == second;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
