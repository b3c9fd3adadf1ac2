// Argument: tasks. Four pool threads add to one counter: a long run with few threads.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

public class PoolOfTasks {
    public static void main(String[] args) throws InterruptedException {
        int tasks = Integer.parseInt(args[0]);
        ExecutorService pool = Executors.newFixedThreadPool(4);
        AtomicLong total = new AtomicLong();
        for (int i = 1; i <= tasks; i++) {
            long amount = i;
            pool.execute(() -> total.addAndGet(amount));
        }
        pool.shutdown();
        // A search may let the wait expire.
        while (!pool.awaitTermination(1, TimeUnit.DAYS)) continue;
        assert total.get() == (long) tasks * (tasks + 1) / 2;
    }
}
