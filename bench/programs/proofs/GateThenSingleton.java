// Identical threads wait at a gate and then race for a lazy singleton: only who wins matters, not which.
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class GateThenSingleton {
    static final int THREADS = Integer.getInteger("threads", 16);
    static final boolean BUG = Boolean.getBoolean("bug");
    static volatile Object instance;

    static Object instance() {
        if (instance == null) {
            synchronized (GateThenSingleton.class) {
                if (BUG || instance == null) instance = new Object();
            }
        }
        return instance;
    }

    public static void main(String[] args) throws InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(THREADS);
        CountDownLatch gate = new CountDownLatch(1), done = new CountDownLatch(THREADS);
        Set<Object> seen = ConcurrentHashMap.newKeySet();
        for (int t = 0; t < THREADS; t++) {
            pool.submit(() -> {
                gate.await();
                seen.add(instance());
                done.countDown();
                return null;
            });
        }
        gate.countDown();
        done.await();
        pool.shutdown();
        assert seen.size() == 1;
    }
}
