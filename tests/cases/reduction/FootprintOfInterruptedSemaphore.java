// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// An interrupted waiter can only throw before the release, and may also pass after it. So the two do not commute.
import java.util.concurrent.Semaphore;

public class FootprintOfInterruptedSemaphore {
    static final Semaphore permits = new Semaphore(0);

    public static void main(String[] args) {
        Thread waiter = new Thread(() -> {
            try {
                permits.acquire();
            } catch (InterruptedException e) {
                return;
            }
            assert false;
        });
        waiter.start();
        waiter.interrupt();
        Thread.yield();
        permits.release();
    }
}
