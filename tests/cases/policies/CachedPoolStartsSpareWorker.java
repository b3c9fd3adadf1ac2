// mode: check
// expect: exception java.lang.AssertionError
// The worker runs the second task and retires before the submitter has counted the workers.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

public class CachedPoolStartsSpareWorker {
    public static void main(String[] args) throws Exception {
        AtomicInteger threads = new AtomicInteger();
        ExecutorService pool = Executors.newCachedThreadPool(task -> {
            threads.incrementAndGet();
            return new Thread(task);
        });
        Thread first = pool.submit(Thread::currentThread).get(), second = pool.submit(Thread::currentThread).get();
        pool.shutdown();
        assert first != second || threads.get() == 1;
    }
}
