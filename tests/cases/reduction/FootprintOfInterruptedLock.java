// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// An interrupted waiter can only throw before the release, and may also pass after it. So the two do not commute.
import java.util.concurrent.locks.ReentrantLock;

public class FootprintOfInterruptedLock {
    static final ReentrantLock lock = new ReentrantLock();

    public static void main(String[] args) {
        Thread waiter = new Thread(() -> {
            try {
                lock.lockInterruptibly();
            } catch (InterruptedException e) {
                return;
            }
            assert false;
        });
        lock.lock();
        waiter.start();
        waiter.interrupt();
        Thread.yield();
        lock.unlock();
    }
}
