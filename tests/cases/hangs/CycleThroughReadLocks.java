// mode: check
// expect: deadlock
// Each writer waits for a reader.
import java.util.concurrent.locks.*;

public class CycleThroughReadLocks {
    static void both(Lock first, Lock second) {
        first.lock();
        second.lock();
        second.unlock();
        first.unlock();
    }

    static void start(Runnable task) {
        Thread daemon = new Thread(task);
        daemon.setDaemon(true);
        daemon.start();
    }

    public static void main(String[] args) throws Exception {
        ReadWriteLock left = new ReentrantReadWriteLock(), right = new ReentrantReadWriteLock();
        start(() -> both(left.readLock(), right.writeLock()));
        start(() -> both(right.readLock(), left.writeLock()));
    }
}
