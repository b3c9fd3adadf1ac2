// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// Two passing keys make a bin so long that the table grows, but only if both are there at once.
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class PassingKeysOverfillBin {
    static final Map<Integer, Integer> map = new ConcurrentHashMap<>();

    static void pass(int key) {
        map.put(key, 0);
        map.remove(key);
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 7; i++) map.put(16 * i, 0);
        both(() -> pass(16 * 7), () -> pass(16 * 8));
        for (int i = 0; i < 7; i++) map.remove(16 * i);
        map.put(16, 0);
        map.put(1, 0);
        assert map.keySet().iterator().next() == 16;
    }

    static Thread start(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }

    static void both(Runnable one, Runnable other) throws InterruptedException {
        Thread first = start(one), second = start(other);
        first.join();
        second.join();
    }
}
