// mode: check
// expect: exception java.lang.IllegalStateException
// The pool hands the exception to the thread's handler, and java prints 'Exception in thread'.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

public class UncaughtInWorkStealingPool {
    public static void main(String[] args) throws InterruptedException {
        ExecutorService pool = Executors.newWorkStealingPool();
        pool.execute(() -> {
            throw new IllegalStateException("broken");
        });
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.DAYS);
    }
}
