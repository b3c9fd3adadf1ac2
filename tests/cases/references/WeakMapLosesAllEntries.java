// mode: check
// expect: exception java.lang.AssertionError
// One collection takes every key.
import java.util.Map;
import java.util.WeakHashMap;

public class WeakMapLosesAllEntries {
    public static void main(String[] args) throws Exception {
        Map<Object, Integer> map = new WeakHashMap<>();
        Object[] keys = new Object[8];
        for (int i = 0; i < keys.length; i++) map.put(keys[i] = new Object(), i);
        keys = null;
        assert map.size() > 0;
    }
}
