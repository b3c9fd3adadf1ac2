// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// There can be more tasks than the machine has room for threads.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class MoreTasksThanThreads {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(4);
        for (int i = 0; i < 17_000; i++) pool.execute(() -> {});
        pool.shutdown();
        assert false;
    }
}
