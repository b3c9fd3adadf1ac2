// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A thread that joins may take over a dependent that was attached before the first thread started.
import java.util.concurrent.CompletableFuture;

public class JoinerRunsOlderDependent {
    static volatile int seen;

    public static void main(String[] args) throws Exception {
        CompletableFuture<Integer> source = new CompletableFuture<>();
        source.thenAccept(value -> seen = value);
        CompletableFuture.runAsync(() -> {}).join();
        new Thread(source::join).start();
        source.complete(1);
        assert seen == 1;
    }
}
