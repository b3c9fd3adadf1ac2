// mode: check
// expect: exception java.lang.AssertionError
// A cycle of interruptible waits is no error in itself, but the bean finds it.
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.ReentrantLock;

public class PassingCycleIsFound {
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
        taking(b, a);
        long[] found = ManagementFactory.getThreadMXBean().findDeadlockedThreads();
        one.interrupt();
        assert found == null;
    }
}
