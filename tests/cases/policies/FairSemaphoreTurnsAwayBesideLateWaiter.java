// mode: check
// expect: exception java.lang.AssertionError
// The waiter found no permit, but joins the queue only when there are plenty.
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

public class FairSemaphoreTurnsAwayBesideLateWaiter {
    public static void main(String[] args) throws Exception {
        Semaphore permits = new Semaphore(0, true);
        new Thread(permits::acquireUninterruptibly).start();
        permits.release(3);
        assert !permits.tryAcquire(0, TimeUnit.SECONDS) || permits.tryAcquire(0, TimeUnit.SECONDS);
    }
}
