// mode: check
// release: 25
// expect: exception java.lang.AssertionError
// An executor without tasks rejects a moment before it terminates.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

public class RejectingExecutorIsNotYetTerminated {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor();
        new Thread(pool::shutdown).start();
        try {
            pool.execute(() -> {});
        } catch (RejectedExecutionException tooLate) {
            assert pool.isTerminated();
        }
    }
}
