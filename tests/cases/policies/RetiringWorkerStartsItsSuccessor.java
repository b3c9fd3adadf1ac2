// mode: check
// expect: exception java.lang.AssertionError
// A task comes after the last worker has found the queue empty, and that worker has to start another.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

public class RetiringWorkerStartsItsSuccessor {
    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        ExecutorService pool = new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
            assert Thread.currentThread() == main;
            return new Thread(task);
        });
        pool.submit(() -> {}).get();
        pool.submit(() -> {}).get();
        pool.shutdown();
    }
}
