// mode: check
// expect: ok
// options: --timeouts last
// Time moves only as far as the test waits.
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class PeriodicTaskFiresFinitelyOften {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        AtomicInteger ticks = new AtomicInteger();
        timer.scheduleAtFixedRate(ticks::incrementAndGet, 100, 100, TimeUnit.MILLISECONDS);
        Thread.sleep(560);
        timer.shutdownNow();
        assert ticks.get() == 5 || ticks.get() == 6;
    }
}
