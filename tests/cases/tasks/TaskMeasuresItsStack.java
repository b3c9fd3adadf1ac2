// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A task's stack trace has the frames of a worker.
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class TaskMeasuresItsStack {
    static volatile int depth;

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        CompletableFuture.runAsync(() -> depth = new Throwable().getStackTrace().length, pool).join();
        pool.shutdown();
        assert depth <= 3;
    }
}
