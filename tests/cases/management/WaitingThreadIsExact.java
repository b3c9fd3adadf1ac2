// mode: check
// expect: ok
// All that is told of a thread that waits is the same on every schedule.
import java.lang.management.*;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;

public class WaitingThreadIsExact {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    static final ReentrantLock OWN = new ReentrantLock(), WANTED = new ReentrantLock();

    static synchronized void takeBoth() {
        OWN.lock();
        WANTED.lock();
    }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(WaitingThreadIsExact::takeBoth);
        WANTED.lock();
        other.start();
        while (THREADS.getThreadInfo(other.getId()).getThreadState() != Thread.State.WAITING) Thread.yield();
        ThreadInfo info = THREADS.getThreadInfo(new long[] {other.getId()}, true, true)[0];
        assert info.getLockOwnerId() == Thread.currentThread().getId() && info.getLockName().contains("ReentrantLock");
        assert info.getLockedMonitors()[0].getLockedStackFrame().getMethodName().equals("takeBoth");
        assert info.getLockedSynchronizers().length == 1 && info.getWaitedCount() == 1;
        assert Arrays.stream(other.getStackTrace()).anyMatch(frame -> frame.getMethodName().equals("park"));
        WANTED.unlock();
        other.join();
    }
}
