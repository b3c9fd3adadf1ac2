// mode: check
// expect: exception java.lang.AssertionError
// prints: left unread in the future of a task
// The action fails, though the stage before it did not.
import java.util.concurrent.*;

public class UnreadCompletionAction {
    static int fail() {
        throw new AssertionError("in a task");
    }

    public static void main(String[] args) throws Exception {
        CompletableFuture.completedFuture(1).whenComplete((value, failure) -> fail());
    }
}
