package cupper.infer;

import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The operations that Map specifies by its simpler ones. */
final class Maps {
    private Maps() { }

    static void forEach(Map<Object, Object> map, BiConsumer<Object, Object> action) {
        Objects.requireNonNull(action);
        for (Map.Entry<Object, Object> entry : map.entrySet()) action.accept(entry.getKey(), entry.getValue());
    }

    static void putAll(Map<Object, Object> into, Map<Object, Object> map) {
        for (Map.Entry<Object, Object> entry : map.entrySet()) into.put(entry.getKey(), entry.getValue());
    }

    static Object getOrDefault(Map<Object, Object> map, Object key, Object otherwise) {
        return map.containsKey(key) ? map.get(key) : otherwise;
    }

    static Object putIfAbsent(Map<Object, Object> map, Object key, Object value) {
        Object old = map.get(key);
        if (old == null) map.put(key, value);
        return old;
    }

    static Object computeIfAbsent(Map<Object, Object> map, Object key, Function<Object, Object> maker) {
        Objects.requireNonNull(maker);
        Object old = map.get(key);
        if (old != null) return old;
        int version = Items.version(map.keySet());
        Object value = maker.apply(key);
        Items.requireVersion(map.keySet(), version);
        if (value != null) map.put(key, value);
        return value;
    }

    static Object merge(Map<Object, Object> map, Object key, Object given, BiFunction<Object, Object, Object> merger) {
        Objects.requireNonNull(merger);
        Objects.requireNonNull(given);
        Object old = map.get(key);
        int version = Items.version(map.keySet());
        Object value = old == null ? given : merger.apply(old, given);
        Items.requireVersion(map.keySet(), version);
        if (value == null) {
            map.remove(key);
        } else {
            map.put(key, value);
        }
        return value;
    }
}
