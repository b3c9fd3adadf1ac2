// mode: check
// options: --allow java.lang.IllegalStateException
// expect: exception java.lang.AssertionError
// Until the dead worker is replaced, a new task gets a worker of its own and passes the queue.
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

public class TaskOvertakesAfterWorkerDies {
    static int count;

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        CountDownLatch queued = new CountDownLatch(1);
        pool.execute(() -> {
            while (queued.getCount() > 0) Thread.yield();
            throw new IllegalStateException();
        });
        Future<Integer> first = pool.submit(() -> ++count);
        queued.countDown();
        pool.submit(() -> ++count);
        pool.shutdown();
        assert first.get() == 1;
    }
}
