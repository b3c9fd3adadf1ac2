// mode: check
// expect: ok
// options: --timeouts last
// Each failed assertion is expected, and the program is handed it in another way.
import gov.nasa.jpf.vm.Verify;
import java.util.concurrent.*;
import java.util.stream.IntStream;

public class FailuresThatAreRead {
    static Throwable seen;

    static int fail() {
        throw new AssertionError("in a task");
    }

    static <T extends Runnable> T started(T task) {
        new Thread(task).start();
        return task;
    }

    static CompletableFuture<Integer> stage() {
        return CompletableFuture.supplyAsync(FailuresThatAreRead::fail, FailuresThatAreRead::started);
    }

    static void expect(Callable<?> reader) {
        try {
            reader.call();
        } catch (Exception | AssertionError expected) {
            return;
        }
        throw new IllegalStateException("it did not fail");
    }

    public static void main(String[] args) throws Exception {
        switch (Verify.getInt(0, 12)) {
            case 0 -> expect(() -> started(new FutureTask<>(FailuresThatAreRead::fail)).get());
            case 1 -> expect(() -> stage().thenApply(value -> value + 1).join());
            case 2 -> expect(() -> stage().get());
            case 3 -> stage().exceptionally(failure -> 0).join();
            case 4 -> stage().handle((value, failure) -> 0).join();
            case 5 -> stage().exceptionallyCompose(failure -> CompletableFuture.completedFuture(0)).join();
            case 6 -> expect(() -> ForkJoinTask.adapt(FailuresThatAreRead::fail).fork().join());
            case 7 -> expect(() -> IntStream.range(0, 2).parallel().map(value -> fail()).sum());
            case 8 -> {
                CompletableFuture<Integer> stage = stage();
                while (!stage.isCompletedExceptionally()) Thread.yield();
            }
            case 9 -> stage().whenComplete((value, failure) -> seen = failure);
            case 10 -> new CompletableFuture<>().completeExceptionally(new AssertionError("a sample, never thrown"));
            case 11 -> {
                ForkJoinTask<Integer> task = ForkJoinTask.adapt(FailuresThatAreRead::fail);
                task.quietlyInvoke();
                assert !task.isCompletedNormally();
            }
            default -> started(new FutureTask<>(() -> Integer.parseInt("another exception is no failed assertion")));
        }
    }
}
