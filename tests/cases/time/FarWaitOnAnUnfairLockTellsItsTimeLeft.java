// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// A signal on a modelled condition also shows a far deadline: the waiter may have begun 20 ms late.
import java.util.concurrent.locks.*;

public class FarWaitOnAnUnfairLockTellsItsTimeLeft {
    public static void main(String[] args) throws Exception {
        ReentrantLock lock = new ReentrantLock();
        Condition never = lock.newCondition();
        System.nanoTime();
        Thread waiter = new Thread(() -> {
            lock.lock();
            try {
                long waited = 10_000_000_000L - never.awaitNanos(10_000_000_000L);
                assert waited > 1_010_000_000 || waited < 990_000_000;
            } catch (InterruptedException unexpected) {
                throw new IllegalStateException(unexpected);
            }
        });
        waiter.start();
        // Stalling this one instead leads to a state that differs only in the deadline.
        new Thread(Thread::yield).start();
        Thread.sleep(20);
        Thread.sleep(1000);
        lock.lock();
        never.signal();
        lock.unlock();
    }
}
