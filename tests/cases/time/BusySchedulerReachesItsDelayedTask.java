// mode: check
// expect: exception java.lang.IllegalStateException
// options: --timeouts last
// Time passes for a scheduler that always has a task to run, and so never waits.
import java.util.concurrent.*;

public class BusySchedulerReachesItsDelayedTask {
    static boolean isDue;

    public static void main(String[] args) throws Exception {
        ScheduledExecutorService pool = Executors.newSingleThreadScheduledExecutor();
        CountDownLatch done = new CountDownLatch(1);
        pool.execute(() -> {
            pool.schedule(() -> isDue = true, 1, TimeUnit.MILLISECONDS);
            pool.execute(new Runnable() {
                public void run() {
                    if (isDue) done.countDown();
                    else pool.execute(this);
                }
            });
        });
        done.await();
        throw new IllegalStateException();
    }
}
