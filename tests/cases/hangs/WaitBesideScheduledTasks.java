// mode: check
// expect: hang
// options: --timeouts last
// No state recurs, since the deadlines are in the heap.
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class WaitBesideScheduledTasks {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(task -> {
            Thread daemon = new Thread(task);
            daemon.setDaemon(true);
            return daemon;
        });
        AtomicLong lastRun = new AtomicLong();
        timer.scheduleAtFixedRate(() -> lastRun.set(System.nanoTime()), 1, 1, TimeUnit.SECONDS);
        timer.scheduleWithFixedDelay(() -> {}, 3, 3, TimeUnit.SECONDS);
        new CountDownLatch(1).await();
    }
}
