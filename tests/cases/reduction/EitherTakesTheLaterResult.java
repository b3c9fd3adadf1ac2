// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Both results are set between the look at the first source and the look at the second.
import java.util.concurrent.CompletableFuture;

public class EitherTakesTheLaterResult {
    static final CompletableFuture<Integer> early = new CompletableFuture<>(), late = new CompletableFuture<>();

    public static void main(String[] args) {
        new Thread(() -> {
            early.complete(1);
            late.complete(2);
        }).start();
        assert early.applyToEither(late, value -> value).getNow(0) != 2;
    }
}
