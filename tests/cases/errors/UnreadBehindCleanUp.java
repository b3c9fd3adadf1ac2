// mode: check
// expect: exception java.lang.AssertionError
// prints: left unread in the future of a task
// The action is handed the failure, but never looks at it.
import java.util.concurrent.*;

public class UnreadBehindCleanUp {
    public static void fail() {
        throw new AssertionError("in a task");
    }

    public static void main(String[] args) throws Exception {
        CountDownLatch done = new CountDownLatch(1);
        CompletableFuture.runAsync(() -> fail(), Runnable::run).whenComplete((value, failure) -> done.countDown());
        done.await();
    }
}
