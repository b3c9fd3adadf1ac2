// mode: check
// expect: deadlock
// options: --search dfs
// A dependent that gets no thread of its own waits for a stage that lies below it on the same stack.
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class StageBehindRealDependent {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        pool.submit(() -> {}).get();
        CompletableFuture<Integer> source = new CompletableFuture<>();
        CompletableFuture<Integer> next = source.thenApply(value -> value + 1);
        source.acceptEither(new CompletableFuture<>(), value -> next.join());
        source.complete(1);
        pool.shutdown();
    }
}
