// mode: check
// expect: ok
// An interrupt could end these waits, so they form no cycle.
import java.util.concurrent.locks.*;

public class InterruptibleCycleCanBeBroken {
    static void both(Lock first, Lock second) {
        first.lock();
        try {
            second.lockInterruptibly();
            second.unlock();
        } catch (InterruptedException stop) {
            Thread.currentThread().interrupt();
        }
        first.unlock();
    }

    static void start(Runnable task) {
        Thread daemon = new Thread(task);
        daemon.setDaemon(true);
        daemon.start();
    }

    public static void main(String[] args) throws Exception {
        Lock left = new ReentrantLock(true), right = new ReentrantLock();
        start(() -> both(left, right));
        start(() -> both(right, left));
    }
}
