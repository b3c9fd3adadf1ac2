// mode: check
// expect: exception java.lang.AssertionError
// prints: left unread in the future of a task
// options: --timeouts last
// The timeout's own action reads nothing.
import java.util.concurrent.*;

public class UnreadBehindTimeout {
    static int fail() {
        throw new AssertionError("in a task");
    }

    public static void main(String[] args) throws Exception {
        CompletableFuture<Integer> first = new CompletableFuture<>();
        first.thenApply(value -> fail()).orTimeout(1, TimeUnit.HOURS);
        first.complete(1);
    }
}
