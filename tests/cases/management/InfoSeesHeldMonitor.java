// mode: check
// expect: exception java.lang.AssertionError
// No other thread wants the monitor, but a dump can show that it is held.
import java.lang.management.*;

public class InfoSeesHeldMonitor {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    static final Object LOCK = new Object();
    static int count;

    public static void main(String[] args) {
        Thread other = new Thread(() -> { synchronized (LOCK) { count++; } });
        other.start();
        ThreadInfo info = THREADS.getThreadInfo(new long[] {other.getId()}, true, false)[0];
        assert info == null || info.getLockedMonitors().length == 0;
    }
}
