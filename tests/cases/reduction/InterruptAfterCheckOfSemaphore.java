// mode: check
// expect: exception java.lang.AssertionError
// A thread's very first operation, too, may look at the flag long before it takes a permit.
import java.util.concurrent.Semaphore;

public class InterruptAfterCheckOfSemaphore {
    static final Semaphore permits = new Semaphore(1);
    static boolean wasInterrupted;

    public static void main(String[] args) {
        Thread worker = new Thread(() -> {
            try {
                permits.acquire();
                assert !wasInterrupted;
                permits.release();
            } catch (InterruptedException expected) {
                // the usual outcome
            }
        });
        worker.start();
        worker.interrupt();
        permits.acquireUninterruptibly();
        wasInterrupted = true;
        permits.release();
    }
}
