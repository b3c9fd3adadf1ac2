// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Nothing visible happens under the lock, so tryLock fails only if the release is a step of its own.
import java.util.concurrent.locks.ReentrantLock;

public class ReleaseSeenByTryLock {
    public static void main(String[] args) {
        ReentrantLock lock = new ReentrantLock();
        Thread holder = new Thread(() -> {
            lock.lock();
            lock.unlock();
        });
        holder.start();
        assert lock.tryLock();
        lock.unlock();
    }
}
