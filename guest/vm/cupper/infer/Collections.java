package cupper.infer;

import java.util.Collection;
import java.util.Objects;
import java.util.function.Consumer;

/** Operations on a whole collection. */
final class Collections {
    private Collections() { }

    static Cursor iterator(Collection<?> items) {
        return new Cursor(items);
    }

    static void forEach(Collection<?> items, Consumer<Object> action) {
        Objects.requireNonNull(action);
        for (Object item : items) action.accept(item);
    }

    static boolean addAll(Collection<Object> into, Collection<?> items) {
        int size = into.size();
        for (Object item : items) into.add(item);
        return into instanceof java.util.List ? !items.isEmpty() : into.size() != size;
    }

    static boolean addAll(Collection<Object> into, Object[] items) {
        if (into == null && items.length == 0) return false;
        return addAll(into, java.util.Arrays.asList(items));
    }
}
