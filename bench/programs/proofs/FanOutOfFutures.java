// Independent chains of asynchronous stages, gathered with allOf.
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;

public class FanOutOfFutures {
    static final int THREADS = Integer.getInteger("threads", 4), EACH = Integer.getInteger("each", 4);
    static final boolean BUG = Boolean.getBoolean("bug");

    public static void main(String[] args) {
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        LongAdder total = new LongAdder();
        CompletableFuture<?>[] chains = new CompletableFuture<?>[THREADS * EACH];
        for (int i = 0; i < chains.length; i++) {
            int n = i + 1;
            CompletableFuture<Integer> doubled = CompletableFuture.supplyAsync(() -> n, pool).thenApply(x -> 2 * x);
            CompletableFuture<Void> added = doubled.thenAcceptAsync(total::add, pool);
            chains[i] = BUG && i == 1 ? doubled : added;
        }
        CompletableFuture.allOf(chains).join();
        assert total.sum() == (long) chains.length * (chains.length + 1);
        pool.shutdown();
    }
}
