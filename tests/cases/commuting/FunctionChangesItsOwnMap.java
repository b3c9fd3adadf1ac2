// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// What a function does to its own bin depends on how the keys are chained.
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class FunctionChangesItsOwnMap {
    public static void main(String[] args) throws Exception {
        Map<Integer, Integer> map = new ConcurrentHashMap<>();
        map.put(5, 0);
        both(() -> map.put(1, 0), () -> map.put(17, 0));
        map.computeIfPresent(17, (key, value) -> {
            map.remove(1);
            return null;
        });
        assert !map.containsKey(1) && map.get(17) != null;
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
