// mode: check
// expect: exception java.lang.AssertionError
// A thread's very first operation, too, may look at the flag long before it takes a permit.
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

public class InterruptAfterCheckOfSemaphore extends Thread {
    static final Semaphore permits = new Semaphore(1);

    @Override
    public void run() {
        try {
            permits.tryAcquire(1, TimeUnit.MILLISECONDS);
        } catch (InterruptedException expected) {
            // the usual outcome
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread worker = new InterruptAfterCheckOfSemaphore();
        worker.start();
        worker.interrupt();
        if (!permits.tryAcquire()) return;
        permits.release();
        worker.join();
        assert permits.availablePermits() == 1;
    }
}
