import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The places that a call can reach: fields of the program's objects, elements of arrays, and what collections hold. */
final class Heap {
    private static final int MOST_PLACES = 400;

    /** A field, else an element, else (with a negative index) the contents of a collection, map or builder. */
    private record Place(Object holder, Field field, int index) {
        Object get() {
            try {
                if (field != null) return field.get(holder);
            } catch (IllegalAccessException denied) {
                throw new AssertionError(denied);
            }
            if (index >= 0) return Array.get(holder, index);
            if (holder instanceof Map<?, ?> map) return new LinkedHashMap<>(map);
            if (holder instanceof Set<?> set) return new LinkedHashSet<>(set);
            return holder instanceof Collection<?> items ? new ArrayList<>(items) : holder.toString();
        }

        @SuppressWarnings("unchecked")
        void set(Object value) {
            try {
                if (field != null) {
                    if (!Modifier.isFinal(field.getModifiers())) field.set(holder, value);
                } else if (index >= 0) {
                    Array.set(holder, index, value);
                } else if (isIdentical(get(), value)) {
                    return; // it may not be modifiable
                } else if (holder instanceof StringBuilder text) {
                    text.replace(0, text.length(), (String) value);
                } else if (holder instanceof Map) {
                    ((Map<?, ?>) holder).clear();
                    ((Map<Object, Object>) holder).putAll((Map<?, ?>) value);
                } else {
                    ((Collection<?>) holder).clear();
                    ((Collection<Object>) holder).addAll((Collection<?>) value);
                }
            } catch (IllegalAccessException denied) {
                throw new AssertionError(denied);
            }
        }
    }

    private static List<Object> items(Object contents) {
        List<Object> items = new ArrayList<>();
        if (contents instanceof Collection<?> collection) items.addAll(collection);
        if (contents instanceof Optional<?> optional) optional.ifPresent(items::add);
        if (contents instanceof Map<?, ?> map) map.forEach((key, value) -> Collections.addAll(items, key, value));
        return items;
    }

    private static boolean isIdentical(Object contents, Object others) {
        if (contents instanceof String) return contents.equals(others);
        List<Object> first = items(contents), second = items(others);
        return first.size() == second.size() && IntStream.range(0, first.size()).allMatch(i -> first.get(i) == second.get(i));
    }

    private final List<Place> places = new ArrayList<>();
    private final Set<Object> objects = Collections.newSetFromMap(new IdentityHashMap<>());

    Heap(Class<?> owner, Object... roots) {
        for (Field field : fields(owner, true)) add(new Place(null, field, 0));
        for (Object root : roots) visit(root);
    }

    static boolean isProgram(Class<?> type) {
        return type.getClassLoader() != null;
    }

    static List<Field> fields(Class<?> type, boolean statics) {
        List<Field> found = new ArrayList<>();
        for (; type != null && isProgram(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) != statics || field.isSynthetic()) continue;
                field.setAccessible(true);
                found.add(field);
            }
        }
        return found;
    }

    private void add(Place place) {
        places.add(place);
        visit(place.get());
    }

    private void visit(Object object) {
        if (object == null || isValue(object) || !objects.add(object)) return;
        if (object instanceof Collection || object instanceof Map || object instanceof StringBuilder) {
            places.add(new Place(object, null, -1));
        }
        items(object).forEach(this::visit);
        for (int i = 0; object.getClass().isArray() && i < Array.getLength(object) && !isTooLarge(); i++) {
            add(new Place(object, null, i));
        }
        for (Field field : fields(object.getClass(), false)) add(new Place(object, field, 0));
    }

    private static boolean isValue(Object object) {
        return object instanceof String || object instanceof Boolean || object instanceof Character
                || (object instanceof Number && !isProgram(object.getClass()));
    }

    boolean isTooLarge() {
        return places.size() > MOST_PLACES;
    }

    boolean isFresh(Object object) {
        return object != null && !objects.contains(object);
    }

    Object[] save() {
        return places.stream().map(Place::get).toArray();
    }

    void restore(Object[] state) {
        for (int i = 0; i < state.length; i++) places.get(i).set(state[i]);
    }

    String describe(int index) {
        Place place = places.get(index);
        return place.field != null ? place.field.getName() : place.index < 0 ? "the contents" : "element " + place.index;
    }

    /** The object whose contents are at this index of a state, or null. */
    Object container(int index) {
        return places.get(index).index < 0 ? places.get(index).holder : null;
    }

    /** Whether two states of a container agree at all other keys. A list's size tells which indexes remain. */
    boolean sameBut(List<Object> keys, Object first, Object second) {
        if (first instanceof List<?> one && second instanceof List<?> other) {
            return IntStream.range(0, Math.min(one.size(), other.size()))
                    .allMatch(i -> keys.contains(i) || same(one.get(i), other.get(i)));
        }
        if (first instanceof String) return true;
        Map<?, ?> one = without(keys, first), other = without(keys, second);
        return other.isEmpty() || same(one, other); // `size() == 0` says it all
    }

    private static Map<?, ?> without(List<Object> keys, Object contents) {
        Map<Object, Object> rest = new LinkedHashMap<>();
        if (contents instanceof Map<?, ?> map) rest.putAll(map);
        if (contents instanceof Set<?> set) set.forEach(key -> rest.put(key, null));
        keys.forEach(rest::remove);
        return rest;
    }

    /** Old objects must be identical, and new ones alike. */
    boolean same(Object first, Object second) {
        return same(first, second, 6);
    }

    private boolean same(Object first, Object second, int depth) {
        if (first == second || depth == 0) return true;
        if (!isFresh(first) || !isFresh(second) || first.getClass() != second.getClass()) return false;
        if (first.getClass().isArray()) {
            if (Array.getLength(first) != Array.getLength(second)) return false;
            for (int i = 0; i < Math.min(Array.getLength(first), MOST_PLACES); i++) {
                if (!same(Array.get(first, i), Array.get(second, i), depth - 1)) return false;
            }
            return true;
        }
        if (first instanceof StringBuilder) return first.toString().equals(second.toString());
        if (first instanceof Map<?, ?> one && second instanceof Map<?, ?> other) {
            return one.keySet().equals(other.keySet())
                    && one.keySet().stream().allMatch(key -> same(one.get(key), other.get(key), depth - 1));
        }
        if (first instanceof Optional || (first instanceof Collection && !(first instanceof Set))) {
            return same(items(first).toArray(), items(second).toArray(), depth);
        }
        if (!isProgram(first.getClass())) return first.getClass() == Object.class || Objects.equals(first, second);
        return fields(first.getClass(), false).stream().allMatch(
                field -> same(new Place(first, field, 0).get(), new Place(second, field, 0).get(), depth - 1));
    }
}
