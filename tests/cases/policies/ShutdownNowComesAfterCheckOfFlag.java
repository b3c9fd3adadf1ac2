// mode: check
// expect: exception java.lang.AssertionError
// The task has looked at its flag when the interrupt comes, and then finds the permit.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;

public class ShutdownNowComesAfterCheckOfFlag {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        Semaphore permits = new Semaphore(0, true);
        Future<Boolean> task = pool.submit(() -> {
            try {
                permits.acquire();
                return true;
            } catch (InterruptedException stopped) {
                return false;
            }
        });
        pool.shutdownNow();
        permits.release();
        assert !task.get();
    }
}
