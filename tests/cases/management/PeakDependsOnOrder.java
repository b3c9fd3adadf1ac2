// mode: check
// expect: exception java.lang.AssertionError
// The first thread may end before the second starts, and the state afterwards differs only in the peak.
import java.lang.management.*;

public class PeakDependsOnOrder {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    public static void main(String[] args) throws Exception {
        Thread first = new Thread(), second = new Thread();
        first.start();
        second.start();
        first.join();
        second.join();
        assert THREADS.getPeakThreadCount() == THREADS.getThreadCount() + 2;
    }
}
