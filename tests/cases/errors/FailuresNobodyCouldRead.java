// mode: check
// expect: ok
// A future that is cancelled first never holds the failure. One that is cancelled too late is read.
import gov.nasa.jpf.vm.Verify;
import java.util.concurrent.*;

public class FailuresNobodyCouldRead {
    public static void fail() {
        throw new AssertionError("in a task");
    }

    public static void main(String[] args) throws Exception {
        Runnable body = FailuresNobodyCouldRead::fail;
        Executor inThread = task -> new Thread(task).start();
        Future<?> future = switch (Verify.getInt(0, 2)) {
            case 0 -> new FutureTask<>(body, null);
            case 1 -> ForkJoinTask.adapt(body);
            default -> CompletableFuture.runAsync(body, inThread);
        };
        if (future instanceof FutureTask<?> task) inThread.execute(task);
        if (future instanceof ForkJoinTask<?> task) inThread.execute(task::quietlyInvoke);
        future.cancel(true);
        try {
            future.get();
        } catch (CancellationException | ExecutionException expected) {
            return;
        }
        throw new IllegalStateException("it did not fail");
    }
}
