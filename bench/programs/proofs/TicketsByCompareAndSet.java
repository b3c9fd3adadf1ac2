// Identical retry loops. A failed compare-and-set changes nothing.
import java.util.concurrent.atomic.AtomicInteger;

public class TicketsByCompareAndSet {
    static final int THREADS = Integer.getInteger("threads", 12), EACH = Integer.getInteger("each", 2);
    static final boolean BUG = Boolean.getBoolean("bug");
    static final AtomicInteger left = new AtomicInteger(THREADS), sold = new AtomicInteger();

    static void buy() {
        for (int seen = left.get(); seen > 0; seen = left.get()) {
            if (BUG) left.decrementAndGet();
            else if (!left.compareAndSet(seen, seen - 1)) continue;
            sold.incrementAndGet();
            return;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[THREADS];
        for (int t = 0; t < THREADS; t++) {
            (threads[t] = new Thread(() -> {
                for (int i = 0; i < EACH; i++) buy();
            })).start();
        }
        for (Thread thread : threads) thread.join();
        assert sold.get() == THREADS && left.get() == 0;
    }
}
