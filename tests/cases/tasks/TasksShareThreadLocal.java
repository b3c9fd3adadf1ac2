// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A task finds what an earlier one has left on its worker.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class TasksShareThreadLocal {
    static final ThreadLocal<Boolean> used = new ThreadLocal<>();

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        for (int i = 0; i < 3; i++)
            pool.execute(() -> {
                assert used.get() == null;
                used.set(true);
            });
        pool.shutdown();
    }
}
