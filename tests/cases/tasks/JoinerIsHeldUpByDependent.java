// mode: check
// expect: deadlock
// options: --search dfs
// A thread that joins may run a dependent that waits for what that thread would do next.
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

public class JoinerIsHeldUpByDependent {
    public static void main(String[] args) throws Exception {
        CompletableFuture<Integer> source = new CompletableFuture<>();
        Semaphore joined = new Semaphore(0);
        source.thenRun(joined::acquireUninterruptibly);
        CompletableFuture.runAsync(() -> {}).join();
        start(() -> {
            source.join();
            joined.release();
        });
        source.complete(1);
    }

    static Thread start(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }
}
