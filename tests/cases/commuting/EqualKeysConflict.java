// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// Two strings with the same text are one key.
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class EqualKeysConflict {
    public static void main(String[] args) throws Exception {
        Map<String, Integer> map = new ConcurrentHashMap<>();
        String first = "key", second = new String(new char[] {'k', 'e', 'y'});
        both(() -> map.put(first, 1), () -> map.put(second, 2));
        assert map.get("key") == 2;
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
