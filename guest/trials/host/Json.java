package cupper.trials;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * JSON as the machine hands it over and takes it back: a list is an array that begins with "[", an object one that
 * begins with "{" and goes on with keys and values, and a number is a Long.
 */
final class Json {
    private Json() {}

    static Object read(Object given) {
        if (!(given instanceof Object[])) return given;
        Object[] items = (Object[]) given;
        if (items[0].equals("[")) {
            List<Object> list = new ArrayList<>();
            for (int i = 1; i < items.length; i++) list.add(read(items[i]));
            return list;
        }
        Map<Object, Object> object = new LinkedHashMap<>();
        for (int i = 1; i < items.length; i += 2) object.put(items[i], read(items[i + 1]));
        return object;
    }

    static Object written(Object value) {
        List<Object> items = new ArrayList<>();
        if (value instanceof List) {
            items.add("[");
            for (Object item : (List<?>) value) items.add(written(item));
        } else if (value instanceof Map) {
            items.add("{");
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                Collections.addAll(items, entry.getKey(), written(entry.getValue()));
            }
        } else {
            return value instanceof Integer ? (Object) ((Integer) value).longValue() : value;
        }
        return items.toArray();
    }

    /** Of keys and values in turn. */
    static Map<Object, Object> object(Object... members) {
        Map<Object, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < members.length; i += 2) object.put(members[i], members[i + 1]);
        return object;
    }

    static Object member(Object object, String key) {
        return object instanceof Map ? ((Map<?, ?>) object).get(key) : null;
    }

    /** Null if the member is absent. */
    static String text(Object object, String key) {
        return member(object, key) instanceof String ? (String) member(object, key) : null;
    }

    static boolean isTrue(Object object, String key) {
        return Boolean.TRUE.equals(member(object, key));
    }

    /** Empty if the member is absent. */
    static List<?> list(Object object, String key) {
        return member(object, key) instanceof List ? (List<?>) member(object, key) : Collections.emptyList();
    }

    static List<String> texts(Object object, String key) {
        List<String> texts = new ArrayList<>();
        for (Object item : list(object, key)) texts.add((String) item);
        return texts;
    }
}
