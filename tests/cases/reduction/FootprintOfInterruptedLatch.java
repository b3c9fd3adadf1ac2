// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// An interrupted waiter can only throw before the release, and may also pass after it. So the two do not commute.
import java.util.concurrent.CountDownLatch;

public class FootprintOfInterruptedLatch {
    static final CountDownLatch latch = new CountDownLatch(1);

    public static void main(String[] args) {
        Thread waiter = new Thread(() -> {
            try {
                latch.await();
            } catch (InterruptedException e) {
                return;
            }
            assert false;
        });
        waiter.start();
        waiter.interrupt();
        Thread.yield();
        latch.countDown();
    }
}
