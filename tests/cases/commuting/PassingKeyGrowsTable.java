// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A key that is soon removed can make the table grow, and a traversal then has another order.
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class PassingKeyGrowsTable {
    public static void main(String[] args) throws Exception {
        Map<Integer, Integer> map = new ConcurrentHashMap<>();
        both(
                ()
                        -> {
                    map.put(15, 0);
                    map.remove(15);
                },
                () -> {
                    map.put(16, 0);
                    for (int key = 1; key <= 10; key++) map.put(key, 0);
                });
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
