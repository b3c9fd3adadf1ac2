// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// An error must replay on the real pool, even if that has never had a task.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

public class ErrorBesidePoolWithoutTasks {
    static volatile int count;

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        Thread adder = start(() -> count++);
        pool.shutdown();
        start(pool::shutdownNow);
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.DAYS);
        count++;
        adder.join();
        assert count == 2;
    }

    static Thread start(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }
}
