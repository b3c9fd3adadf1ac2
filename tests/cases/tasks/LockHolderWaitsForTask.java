// mode: check
// expect: deadlock
// options: --search dfs
// Two tasks wait only for a lock, but its holder waits for a third.
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class LockHolderWaitsForTask {
    static final Object lock = new Object();

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        CountDownLatch done = new CountDownLatch(1);
        synchronized (lock) {
            for (int i = 0; i < 2; i++) pool.execute(() -> {synchronized (lock){}});
            pool.execute(done::countDown);
            done.await();
        }
        pool.shutdown();
    }
}
