// mode: check
// expect: deadlock
// The program ends all the same.
import java.util.concurrent.locks.*;

public class CycleOfLocksAmongDaemons {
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
        Lock left = new ReentrantLock(), right = new ReentrantLock();
        start(() -> both(left, right));
        start(() -> both(right, left));
    }
}
