// mode: check
// expect: exception java.lang.AssertionError
// The map never has three entries. But a removal is counted late, so it grows all the same, and 2 comes before 5.
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;

public class MapGrowsBeforeRemovalIsCounted {
    public static void main(String[] args) throws Exception {
        ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>(2);
        map.put(2, 2);
        map.put(5, 5);
        Thread other = new Thread(() -> map.remove(2));
        other.start();
        map.putIfAbsent(2, 2);
        other.join();
        assert List.copyOf(map.keySet()).get(0) == 5;
    }
}
