// mode: check
// expect: exception java.lang.AssertionError
// A wait that has timed out ignores an interrupt, whose sender may still get the lock first.
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

public class InterruptAfterTimeoutOfCondition {
    static final ReentrantLock lock = new ReentrantLock();
    static final Condition never = lock.newCondition();
    static boolean wasInterrupted;

    public static void main(String[] args) {
        Thread worker = new Thread(() -> {
            lock.lock();
            try {
                never.await(1, TimeUnit.SECONDS);
                assert !wasInterrupted;
            } catch (InterruptedException expected) {
                // the usual outcome
            } finally {
                lock.unlock();
            }
        });
        worker.start();
        worker.interrupt();
        lock.lock();
        wasInterrupted = true;
        lock.unlock();
    }
}
