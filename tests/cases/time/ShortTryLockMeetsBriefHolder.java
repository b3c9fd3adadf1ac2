// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// The holder may be stalled inside its lock, though it does nothing there.
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class ShortTryLockMeetsBriefHolder {
    public static void main(String[] args) throws Exception {
        ReentrantLock lock = new ReentrantLock();
        new Thread(() -> {
            lock.lock();
            lock.unlock();
        }).start();
        assert lock.tryLock(5, TimeUnit.MILLISECONDS);
        lock.unlock();
    }
}
