// mode: check
// expect: exception java.lang.AssertionError
// The pool terminates between the look at its state and the queueing of the task.
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;

public class ShutdownCancelsTaskBeingScheduled {
    public static void main(String[] args) throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        new Thread(pool::shutdown).start();
        try {
            assert !pool.submit(() -> {}).isCancelled();
        } catch (RejectedExecutionException tooLate) {
            return;
        }
    }
}
