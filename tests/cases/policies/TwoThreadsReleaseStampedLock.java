// mode: check
// expect: exception java.lang.AssertionError
// A release looks at the state and then overwrites it, so two threads can both succeed.
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.StampedLock;

public class TwoThreadsReleaseStampedLock {
    static boolean otherReleased;

    static boolean releases(Lock lock) {
        try {
            lock.unlock();
            return true;
        } catch (IllegalMonitorStateException tooLate) {
            return false;
        }
    }

    public static void main(String[] args) throws Exception {
        Lock lock = new StampedLock().asWriteLock();
        lock.lock();
        CountDownLatch locked = new CountDownLatch(1);
        Thread other = new Thread(() -> {
            lock.lock();
            locked.countDown();
            otherReleased = releases(lock);
        });
        other.start();
        lock.unlock();
        locked.await();
        boolean released = releases(lock);
        other.join();
        assert released != otherReleased;
    }
}
