import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Loads each value once. */
class MendedCache<K, V> {
    private final Map<K, V> values = new ConcurrentHashMap<>();
    private final Function<K, V> loader;

    MendedCache(Function<K, V> loader) {
        this.loader = loader;
    }

    V get(K key) {
        return values.computeIfAbsent(key, loader);
    }
}
