// mode: check
// expect: deadlock
// A latch that has to wait parks, and so uses it up.
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

public class PermitOfInterruptIsLostInLatch {
    public static void main(String[] args) throws Exception {
        CountDownLatch latch = new CountDownLatch(1);
        new Thread(latch::countDown).start();
        Thread.currentThread().interrupt();
        Thread.interrupted();
        latch.await();
        LockSupport.park();
    }
}
