// mode: check
// expect: exception java.lang.AssertionError
// The other thread need not have reached the lock yet.
import java.lang.management.*;
import java.util.concurrent.locks.ReentrantLock;

public class InfoSeesThreadOnItsWay {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    static volatile boolean isNear;

    public static void main(String[] args) {
        ReentrantLock lock = new ReentrantLock();
        Thread other = new Thread(() -> { isNear = true; lock.lock(); });
        lock.lock();
        other.start();
        while (!isNear) Thread.yield();
        Thread.State state = THREADS.getThreadInfo(other.getId()).getThreadState();
        lock.unlock();
        assert state == Thread.State.WAITING;
    }
}
