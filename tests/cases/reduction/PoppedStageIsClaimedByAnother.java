// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Each thread has popped the stage from one of its sources. The other one claims it, and main returns before it is done.
import java.util.concurrent.CompletableFuture;

public class PoppedStageIsClaimedByAnother {
    static final CompletableFuture<Integer> left = new CompletableFuture<>(), right = new CompletableFuture<>();
    static final CompletableFuture<Integer> both = left.thenCombine(right, Integer::sum);

    public static void main(String[] args) {
        new Thread(() -> right.complete(1)).start();
        right.complete(2);
        left.complete(3);
        assert both.isDone();
    }
}
