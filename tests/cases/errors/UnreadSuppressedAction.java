// mode: check
// expect: exception java.lang.AssertionError
// prints: left unread in the future of a task
// The stage has failed already, so the action's failure is only suppressed.
import java.util.concurrent.*;

public class UnreadSuppressedAction {
    public static void main(String[] args) throws Exception {
        CompletableFuture.failedFuture(new IllegalStateException()).whenComplete((value, failure) -> {
            assert failure == null;
        });
    }
}
