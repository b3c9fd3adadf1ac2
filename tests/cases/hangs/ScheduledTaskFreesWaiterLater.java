// mode: check
// expect: ok
// options: --timeouts last
// The task does nothing for a minute, and then opens the latch.
import java.util.concurrent.*;

public class ScheduledTaskFreesWaiterLater {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(task -> {
            Thread daemon = new Thread(task);
            daemon.setDaemon(true);
            return daemon;
        });
        CountDownLatch expired = new CountDownLatch(1);
        long end = System.currentTimeMillis() + 60_000;
        timer.scheduleWithFixedDelay(() -> {
            if (System.currentTimeMillis() > end) {
                expired.countDown();
            }
        }, 1, 1, TimeUnit.SECONDS);
        expired.await();
    }
}
