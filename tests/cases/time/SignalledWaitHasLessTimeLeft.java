// mode: check
// expect: ok
// options: --timeouts last
// The time up to a signal is gone from what awaitNanos gives.
import java.util.concurrent.locks.*;

public class SignalledWaitHasLessTimeLeft {
    public static void main(String[] args) throws Exception {
        ReentrantLock lock = new ReentrantLock();
        Condition ready = lock.newCondition();
        Thread waiter = new Thread(() -> {
            lock.lock();
            try {
                long left = ready.awaitNanos(10_000_000_000L);
                assert left > 8_900_000_000L && left < 9_100_000_000L : left;
            } catch (InterruptedException unexpected) {
                throw new IllegalStateException(unexpected);
            }
        });
        waiter.start();
        Thread.sleep(1000);
        lock.lock();
        ready.signal();
        lock.unlock();
    }
}
