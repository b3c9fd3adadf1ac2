// mode: check
// expect: exception java.lang.AssertionError
// The waiter gives the lock up before it looks at the time, so a signal can come first.
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

public class SignalReachesWaitOfNoTimeOnFairLock {
    public static void main(String[] args) throws Exception {
        Lock lock = new ReentrantLock(true);
        Condition changed = lock.newCondition();
        lock.lock();
        new Thread(() -> {
            lock.lock();
            changed.signal();
            lock.unlock();
        }).start();
        assert !changed.await(0, TimeUnit.SECONDS);
        lock.unlock();
    }
}
