// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Main has taken the dependent stage, and has not failed it yet, when the other thread finds nothing left to help with.
import java.util.concurrent.CompletableFuture;

public class FailingAStageIsAStepOfItsOwn {
    static final CompletableFuture<Integer> source = new CompletableFuture<>();
    static final CompletableFuture<Integer> dependent = source.thenApply(value -> value + 1);

    public static void main(String[] args) {
        new Thread(() -> {
            boolean won = source.complete(1);
            assert won || dependent.isDone();
        }).start();
        source.cancel(true);
    }
}
