// mode: check
// expect: ok
// options: --search dfs
// Three tasks could run at once in threads of their own, but not on two workers.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

public class PoolBoundsItsTasks {
    static final AtomicInteger running = new AtomicInteger();

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        for (int i = 0; i < 3; i++)
            pool.execute(() -> {
                assert running.incrementAndGet() <= 2;
                running.decrementAndGet();
            });
        pool.shutdown();
    }
}
