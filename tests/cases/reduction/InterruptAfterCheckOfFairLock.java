// mode: check
// expect: exception java.lang.AssertionError
// The lock's real code looks at the flag, and may be overtaken by an interrupt and a whole critical section.
import java.util.concurrent.locks.ReentrantLock;

public class InterruptAfterCheckOfFairLock {
    static final ReentrantLock lock = new ReentrantLock(true);
    static boolean wasInterrupted;

    public static void main(String[] args) {
        Thread worker = new Thread(() -> {
            try {
                lock.lockInterruptibly();
                assert !wasInterrupted;
                lock.unlock();
            } catch (InterruptedException expected) {
                // the usual outcome
            }
        });
        worker.start();
        worker.interrupt();
        lock.lock();
        wasInterrupted = true;
        lock.unlock();
    }
}
