// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// A conditional removal runs the value's `equals`, which here reads a second map.
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

public class RemovalComparesAnotherMap {
    public static void main(String[] args) throws Exception {
        Map<Integer, Set<Integer>> map = new ConcurrentHashMap<>();
        Set<Integer> members = ConcurrentHashMap.newKeySet();
        map.put(1, members);
        both(() -> members.add(1), () -> { assert !map.remove(1, Collections.emptySet()); });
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
