// mode: check
// expect: ok
// Locks that are taken in one order form no cycle.
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.ReentrantLock;

public class OrderedLocksHaveNoCycle {
    static Thread taking(ReentrantLock first, ReentrantLock second) {
        Thread thread = new Thread(() -> {
            first.lock();
            try {
                second.lockInterruptibly();
                second.unlock();
            } catch (InterruptedException e) {
                // It gives up.
            } finally {
                first.unlock();
            }
        });
        thread.start();
        return thread;
    }

    public static void main(String[] args) {
        ReentrantLock a = new ReentrantLock(), b = new ReentrantLock();
        Thread one = taking(a, b);
        taking(a, b);
        long[] found = ManagementFactory.getThreadMXBean().findDeadlockedThreads();
        one.interrupt();
        assert found == null;
    }
}
