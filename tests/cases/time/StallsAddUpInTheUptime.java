// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// The uptime shows stalls from before the program let go of its last reading.
import java.lang.management.*;

public class StallsAddUpInTheUptime {
    static volatile boolean isDone;

    public static void main(String[] args) throws Exception {
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        new Thread(() -> isDone = true).start();
        while (!isDone) {
            long since = System.nanoTime();
            Thread.sleep(2);
            assert System.nanoTime() - since >= 2_000_000;
        }
        long millis = runtime.getUptime();
        assert millis < 20 || millis > 30;
    }
}
