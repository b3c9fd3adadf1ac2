// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// An iterator that was made before any thread still sees the order in which two keys came into one bin.
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class IteratorOlderThanThreads {
    public static void main(String[] args) throws Exception {
        Map<Integer, Integer> map = new ConcurrentHashMap<>();
        map.put(0, 0);
        Iterator<Integer> keys = map.keySet().iterator();
        both(() -> map.put(1, 0), () -> map.put(17, 0));
        keys.next();
        assert keys.next() == 1;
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
