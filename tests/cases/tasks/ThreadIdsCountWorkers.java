// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// The id of a later thread shows that three tasks took two workers.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class ThreadIdsCountWorkers {
    public static void main(String[] args) throws Exception {
        long before = new Thread().getId();
        ExecutorService pool = Executors.newFixedThreadPool(2);
        for (int i = 0; i < 3; i++) pool.execute(() -> {});
        pool.shutdown();
        assert new Thread().getId() - before != 3;
    }
}
