// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// The identity hash that is tried for a key depends on who asks first, and that need not be the new thread.
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class EitherThreadHashesFirst {
    static final Object[] keys = {new Object(), new Object(), new Object(), new Object()};
    static final Map<Object, Integer> map = new ConcurrentHashMap<>();

    public static void main(String[] args) throws InterruptedException {
        map.put(keys[0], 0);
        Thread one = new Thread(() -> map.put(keys[1], 1));
        Thread two = new Thread(() -> map.put(keys[2], 2));
        Thread three = new Thread(() -> map.put(keys[3], 3));
        one.start();
        two.start();
        three.start();
        two.join();
        three.join();
        map.get(keys[1]);
        List<Integer> order = new ArrayList<>();
        for (Object key : map.keySet()) order.add(map.get(key));
        assert !order.equals(List.of(1, 0, 2, 3));
    }
}
