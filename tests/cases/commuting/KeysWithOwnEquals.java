// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// Keys that define their own equality may be equal though they are two objects.
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class KeysWithOwnEquals {
    static class Key {
        @Override
        public int hashCode() {
            return 7;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key;
        }
    }

    public static void main(String[] args) throws Exception {
        Map<Key, Integer> map = new ConcurrentHashMap<>();
        Key first = new Key(), second = new Key();
        both(() -> map.put(first, 1), () -> map.put(second, 2));
        assert map.get(first) == 2;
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
