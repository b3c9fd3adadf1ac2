// mode: check
// expect: exception java.lang.NullPointerException
// The map has another string than the one that is looked up.
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

public class WeakMapLosesEqualKey {
    public static void main(String[] args) throws Exception {
        Map<String, int[]> map = Collections.synchronizedMap(new WeakHashMap<>());
        map.put(new String("key"), new int[1]);
        new Thread(() -> {
            if (map.containsKey("key")) map.get("key")[0]++;
        }).start();
    }
}
