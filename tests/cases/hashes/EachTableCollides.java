// mode: check
// expect: exception java.lang.AssertionError
// It fails only if every kind of table has put its keys into one bucket.
import java.util.Collections;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

public class EachTableCollides {
    public static void main(String[] args) throws Exception {
        List<Supplier<Set<Object>>> kinds = List.of(HashSet::new, ConcurrentHashMap::newKeySet,
                () -> Collections.newSetFromMap(new IdentityHashMap<>()), () -> Collections.newSetFromMap(new WeakHashMap<>()),
                () -> Collections.newSetFromMap(new Hashtable<>()));
        String seen = "";
        for (Supplier<Set<Object>> kind : kinds) {
            List<Object> keys = List.of(new Object(), new Object(), new Object());
            Set<Object> set = kind.get();
            set.addAll(keys);
            for (Object key : set) seen += keys.indexOf(key);
            seen += " ";
        }
        assert !seen.equals("012 012 012 210 210 ") : seen;
    }
}
