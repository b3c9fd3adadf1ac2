// mode: check
// expect: deadlock
// Here the threads wait in the real queues.
import java.util.concurrent.locks.*;

public class CycleOfFairLocks {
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
        Lock left = new ReentrantLock(true), right = new ReentrantReadWriteLock().writeLock();
        start(() -> both(left, right));
        start(() -> both(right, left));
    }
}
