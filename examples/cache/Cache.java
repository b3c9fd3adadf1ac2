import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Meant to load each value once. Every call on the map is atomic, but the two together are not. */
class Cache<K, V> {
    private final Map<K, V> values = new ConcurrentHashMap<>();
    private final Function<K, V> loader;

    Cache(Function<K, V> loader) {
        this.loader = loader;
    }

    V get(K key) {
        V value = values.get(key);
        if (value == null) {
            value = loader.apply(key);
            values.put(key, value);
        }
        return value;
    }
}
