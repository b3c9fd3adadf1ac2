// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A worker that runs one dependent may take over another, which was attached before there was any task.
import java.util.concurrent.CompletableFuture;

public class AsyncStageRunsItsSibling {
    static volatile int seen;

    public static void main(String[] args) throws Exception {
        start(() -> {}).join();
        CompletableFuture<Integer> source = new CompletableFuture<>();
        source.thenAccept(value -> seen = value);
        source.thenRunAsync(() -> {});
        source.complete(1);
        assert seen == 1;
    }

    static Thread start(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }
}
