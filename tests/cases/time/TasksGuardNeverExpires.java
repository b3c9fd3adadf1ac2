// mode: check
// expect: ok
// options: --timeouts last
// While main spins, the look for a hang lets the task's wait expire. No schedule does, so the task has not failed.
import java.util.concurrent.*;

public class TasksGuardNeverExpires {
    static volatile boolean isReady;

    public static void main(String[] args) throws Exception {
        CountDownLatch done = new CountDownLatch(1);
        ExecutorService pool = Executors.newFixedThreadPool(2);
        pool.submit(() -> {
            assert done.await(10, TimeUnit.SECONDS);
            return null;
        });
        pool.execute(() -> isReady = true);
        while (!isReady) Thread.yield();
        done.countDown();
        pool.shutdown();
    }
}
