import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The places that a call can reach: fields of the program's objects, elements of arrays, and what collections hold. */
final class Heap {
    private static final int MOST_PLACES = 400;

    /** A field, else an element, else (with a negative index) the contents of a collection. */
    private record Place(Object holder, Field field, int index) {
        Object get() {
            try {
                if (field != null) return field.get(holder);
            } catch (IllegalAccessException denied) {
                throw new AssertionError(denied);
            }
            return index < 0 ? new ArrayList<Object>((Collection<?>) holder) : Array.get(holder, index);
        }

        @SuppressWarnings("unchecked")
        void set(Object value) {
            try {
                if (field != null) {
                    if (!Modifier.isFinal(field.getModifiers())) field.set(holder, value);
                } else if (index >= 0) {
                    Array.set(holder, index, value);
                } else if (!get().equals(value)) {
                    ((Collection<?>) holder).clear();
                    ((Collection<Object>) holder).addAll((Collection<?>) value);
                }
            } catch (IllegalAccessException denied) {
                throw new AssertionError(denied);
            }
        }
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
        if (object instanceof Collection) places.add(new Place(object, null, -1));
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
        return place.field != null ? place.field.getName() : "element " + place.index;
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
        if (!isProgram(first.getClass())) return first.getClass() == Object.class || Objects.equals(first, second);
        return fields(first.getClass(), false).stream().allMatch(
                field -> same(new Place(first, field, 0).get(), new Place(second, field, 0).get(), depth - 1));
    }
}
