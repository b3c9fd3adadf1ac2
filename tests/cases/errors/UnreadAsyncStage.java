// mode: check
// expect: exception java.lang.AssertionError
// prints: left unread in the future of a task
// The failure passes on to a dependent, which nobody reads either.
import java.util.concurrent.*;

public class UnreadAsyncStage {
    static int fail() {
        throw new AssertionError("in a task");
    }

    public static void main(String[] args) throws Exception {
        CompletableFuture<Integer> last = CompletableFuture.supplyAsync(UnreadAsyncStage::fail).thenApply(value -> value + 1);
        while (!last.isDone()) Thread.yield();
    }
}
