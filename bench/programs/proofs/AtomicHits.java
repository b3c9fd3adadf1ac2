// The textbook stress test. Additions whose result nobody reads commute.
import java.util.concurrent.atomic.AtomicInteger;

public class AtomicHits {
    static final int THREADS = Integer.getInteger("threads", 8), EACH = Integer.getInteger("each", 1000);
    static final boolean BUG = Boolean.getBoolean("bug");

    public static void main(String[] args) throws InterruptedException {
        AtomicInteger hits = new AtomicInteger();
        Thread[] threads = new Thread[THREADS];
        for (int t = 0; t < THREADS; t++) {
            boolean careless = BUG && t == THREADS - 1;
            threads[t] = new Thread(() -> {
                for (int i = 0; i < EACH; i++) {
                    if (careless && i == EACH / 2) hits.set(hits.get() + 1);
                    else hits.incrementAndGet();
                }
            });
            threads[t].start();
        }
        for (Thread thread : threads) thread.join();
        assert hits.get() == THREADS * EACH;
    }
}
