// mode: check
// expect: deadlock
// options: --search dfs
// Two tasks keep both workers waiting for a third.
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class WaitingTasksFillPool {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        CountDownLatch open = new CountDownLatch(1);
        for (int i = 0; i < 2; i++)
            pool.submit(() -> {
                open.await();
                return null;
            });
        pool.execute(open::countDown);
        pool.shutdown();
    }
}
