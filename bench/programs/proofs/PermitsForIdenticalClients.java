// Identical threads that really do conflict: only how many are at each point matters.
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

public class PermitsForIdenticalClients {
    static final int THREADS = Integer.getInteger("threads", 16), EACH = Integer.getInteger("each", 2);
    static final boolean BUG = Boolean.getBoolean("bug");

    public static void main(String[] args) throws InterruptedException {
        Semaphore permits = new Semaphore(2);
        AtomicInteger inside = new AtomicInteger();
        Runnable client = () -> {
            for (int i = 0; i < EACH; i++) {
                permits.acquireUninterruptibly();
                assert inside.incrementAndGet() <= 2;
                if (BUG) permits.release();
                inside.decrementAndGet();
                if (!BUG) permits.release();
            }
        };
        Thread[] threads = new Thread[THREADS];
        for (int t = 0; t < THREADS; t++) (threads[t] = new Thread(client)).start();
        for (Thread thread : threads) thread.join();
        assert permits.availablePermits() == 2;
    }
}
