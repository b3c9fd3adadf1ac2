// Operations on different keys of a concurrent map commute, across its resizes too.
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class OwnKeysInOneMap {
    static final int THREADS = Integer.getInteger("threads", 8), EACH = Integer.getInteger("each", 100);
    static final boolean BUG = Boolean.getBoolean("bug");

    public static void main(String[] args) throws InterruptedException {
        Map<String, Integer> map = new ConcurrentHashMap<>();
        Thread[] threads = new Thread[THREADS];
        for (int t = 0; t < THREADS; t++) {
            int owner = t;
            threads[t] = new Thread(() -> {
                for (int i = 0; i < EACH; i++) {
                    String key = BUG && i == EACH - 1 ? "last" : owner + "/" + i;
                    map.put(key, owner);
                    assert map.get(key) == owner;
                }
            });
            threads[t].start();
        }
        for (Thread thread : threads) thread.join();
        assert BUG || map.size() == THREADS * EACH;
    }
}
