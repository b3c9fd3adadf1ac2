// mode: check
// expect: deadlock
// Another submitter has claimed the only worker, and gives it up on seeing the shutdown.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;

public class ShutdownStrandsQueuedTask {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        new Thread(() -> {
            try {
                pool.execute(() -> {});
            } catch (RejectedExecutionException tooLate) {
                return;
            }
        }).start();
        Future<?> accepted = pool.submit(() -> {});
        pool.shutdown();
        accepted.get();
    }
}
