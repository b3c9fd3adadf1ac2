// mode: check
// expect: ok
// options: --search dfs --time-limit 60
// Operations on different keys commute, across the map's resizes too.
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class ManyKeysInOneMap {
    public static void main(String[] args) throws Exception {
        Map<String, Integer> map = new ConcurrentHashMap<>();
        inThreads(8, id -> {
            for (int i = 0; i < 100; i++) {
                String key = id + "/" + i;
                map.put(key, id);
                assert map.get(key) == id;
            }
        });
        assert map.size() == 800;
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
