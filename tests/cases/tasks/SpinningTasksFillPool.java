// mode: check
// expect: hang
// options: --search dfs
// Two tasks keep both workers spinning for a third.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class SpinningTasksFillPool {
    static volatile boolean isOpen;

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        for (int i = 0; i < 2; i++)
            pool.execute(() -> {
                while (!isOpen) {}
            });
        pool.execute(() -> isOpen = true);
        pool.shutdown();
    }
}
