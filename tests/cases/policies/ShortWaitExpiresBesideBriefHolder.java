// mode: check
// options: --timeouts last
// expect: exception java.lang.AssertionError
// The holder may be stalled for a millisecond, though it does nothing while it has the lock.
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

public class ShortWaitExpiresBesideBriefHolder {
    public static void main(String[] args) throws Exception {
        Lock lock = new ReentrantLock();
        new Thread(() -> {
            lock.lock();
            lock.unlock();
        }).start();
        assert lock.tryLock(1, TimeUnit.MILLISECONDS);
        lock.unlock();
    }
}
