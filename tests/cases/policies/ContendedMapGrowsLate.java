// mode: check
// expect: exception java.lang.AssertionError
// A thread that collides with another on the count does not let the table grow, and 5 then comes before 2.
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;

public class ContendedMapGrowsLate {
    public static void main(String[] args) throws Exception {
        ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>(2);
        map.put(5, 5);
        Thread other = new Thread(() -> map.put(0, 0));
        other.start();
        map.put(2, 2);
        other.join();
        assert List.copyOf(map.keySet()).equals(List.of(0, 2, 5));
    }
}
