// mode: check
// expect: ok
// options: --search dfs --time-limit 60
// Critical sections that only add commute as wholes.
import java.util.concurrent.locks.ReentrantLock;

public class ManyLockedAdditions {
    static final ReentrantLock lock = new ReentrantLock();
    static int hits;
    static long total;

    static synchronized void hit() { hits++; }

    static void add(long amount) {
        lock.lock();
        try {
            total += amount;
        } finally {
            lock.unlock();
        }
    }

    public static void main(String[] args) throws Exception {
        inThreads(8, id -> {
            for (int i = 0; i < 1000; i++) {
                hit();
                add(id);
            }
        });
        assert hits == 8000 && total == 28000;
    }

    interface Body { void run(int id) throws Exception; }

    static void inThreads(int count, Body body) throws InterruptedException {
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            int id = i;
            threads[i] = new Thread(() -> {
                try {
                    body.run(id);
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
            });
        }
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
    }
}
