// mode: check
// expect: ok
// options: --search dfs --time-limit 60
// Independent chains of asynchronous stages, gathered with `allOf`.
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;

public class ManyChainsOfStages {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(4);
        LongAdder total = new LongAdder();
        CompletableFuture<?>[] chains = new CompletableFuture<?>[16];
        for (int i = 0; i < chains.length; i++) {
            int number = i + 1;
            chains[i] = CompletableFuture.supplyAsync(() -> number, pool)
                                .thenApply(half -> 2 * half)
                                .thenAcceptAsync(total::add, pool);
        }
        CompletableFuture.allOf(chains).join();
        assert total.sum() == 16 * 17;
        pool.shutdown();
    }
}
