// mode: check
// grade: basic
// expect: ok
// The twin of ReleaseSeenByTryLock. After the join the lock is free.
import java.util.concurrent.locks.ReentrantLock;

public class ReleaseSeenByTryLockAfterJoin {
    public static void main(String[] args) throws InterruptedException {
        ReentrantLock lock = new ReentrantLock();
        Thread holder = new Thread(() -> {
            lock.lock();
            lock.unlock();
        });
        holder.start();
        holder.join();
        assert lock.tryLock();
        lock.unlock();
    }
}
