// mode: check
// release: 17
// expect: exception java.lang.AssertionError
// On JDK 17 a pool whose workers are about to idle counts as finished, whatever was submitted.
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

public class ForkJoinShutdownCancelsQueuedTask {
    public static void main(String[] args) throws Exception {
        ForkJoinPool pool = new ForkJoinPool(2);
        AtomicInteger count = new AtomicInteger();
        for (int i = 0; i < 2; i++) pool.execute(count::incrementAndGet);
        pool.shutdown();
        if (pool.awaitTermination(1, TimeUnit.SECONDS)) assert count.get() == 2;
    }
}
