// mode: check
// expect: exception java.lang.AssertionError
// The other thread may be found waiting for the monitor that main holds.
import java.lang.management.*;

public class InfoSeesBlocked {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    public static void main(String[] args) {
        Object lock = new Object();
        Thread other = new Thread(() -> { synchronized (lock) { lock.hashCode(); } });
        synchronized (lock) {
            other.start();
            assert !"main".equals(THREADS.getThreadInfo(other.getId()).getLockOwnerName());
        }
    }
}
