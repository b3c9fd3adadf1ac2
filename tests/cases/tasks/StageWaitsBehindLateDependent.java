// mode: check
// expect: deadlock
// options: --search dfs
// A real dependent comes and goes while the stage below it waits, so only its push shows that it was there.
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

public class StageWaitsBehindLateDependent {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        pool.submit(() -> {}).get();
        CompletableFuture<Integer> source = new CompletableFuture<>();
        Semaphore staged = new Semaphore(0);
        source.thenRun(staged::release);
        pool.submit(() -> {}).get(); // lets the stage begin its wait
        source.acceptEither(new CompletableFuture<>(), value -> staged.acquireUninterruptibly());
        source.complete(1);
        pool.shutdown();
    }
}
