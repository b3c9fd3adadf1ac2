// mode: check
// expect: exception java.lang.AssertionError
// prints: left unread in the future of a task
// The combined stage passes on only the first failure, which is expected.
import java.util.concurrent.*;

public class UnreadSecondOfTwo {
    public static void fail() {
        throw new AssertionError("in a task");
    }

    public static void main(String[] args) throws Exception {
        CompletableFuture<Void> expected = CompletableFuture.failedFuture(new IllegalStateException());
        CompletableFuture.allOf(expected, CompletableFuture.runAsync(() -> fail(), Runnable::run))
                .exceptionally(failure -> null);
    }
}
