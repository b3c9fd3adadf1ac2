// mode: check
// expect: ok
// options: --search dfs --time-limit 60
// The wait for a pool's end is a join of all its tasks.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

public class ManyTasksUntilTermination {
    static int count;

    static synchronized void add() { count++; }

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(4);
        for (int i = 0; i < 200; i++) pool.execute(() -> add());
        pool.shutdown();
        assert pool.awaitTermination(1, TimeUnit.DAYS);
        assert count == 200;
    }
}
