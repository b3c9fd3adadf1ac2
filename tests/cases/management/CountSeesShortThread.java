// mode: check
// expect: exception java.lang.AssertionError
// A thread that shares nothing is still counted while it lives.
import java.lang.management.*;

public class CountSeesShortThread {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    public static void main(String[] args) {
        int before = THREADS.getThreadCount();
        new Thread(() -> new Thread().start()).start();
        assert THREADS.getThreadCount() < before + 2;
    }
}
