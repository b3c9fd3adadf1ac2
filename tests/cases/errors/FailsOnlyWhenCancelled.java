// mode: check
// expect: ok
// The task fails only after its future has been cancelled, so no path has a failure to read.
import java.util.concurrent.*;

public class FailsOnlyWhenCancelled {
    public static void main(String[] args) {
        FutureTask<Void> task = new FutureTask<>(() -> {
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException interrupted) {
                throw new AssertionError(interrupted);
            }
        }, null);
        new Thread(task).start();
        task.cancel(true);
    }
}
