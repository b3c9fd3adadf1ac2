// mode: check
// expect: exception java.lang.AssertionError
// Main may have had to wait for the monitor, and nothing else remembers that.
import java.lang.management.*;

public class BlockedCountDependsOnOrder {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static synchronized void pass() {}

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(BlockedCountDependsOnOrder::pass);
        long id = Thread.currentThread().getId(), before = THREADS.getThreadInfo(id).getBlockedCount();
        other.start();
        pass();
        while (other.isAlive()) Thread.yield();
        assert THREADS.getThreadInfo(id).getBlockedCount() == before;
    }
}
