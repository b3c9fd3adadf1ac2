// mode: check
// expect: exception java.lang.AssertionError
// The assertion fails when the tasks overlap, and nobody ever asks the future for it.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

public class AssertionInSubmittedTask {
    static final AtomicInteger inside = new AtomicInteger();

    public static void main(String[] args) {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        for (int i = 0; i < 2; i++) {
            pool.submit(() -> {
                assert inside.incrementAndGet() == 1;
                inside.decrementAndGet();
            });
        }
        pool.shutdown();
    }
}
