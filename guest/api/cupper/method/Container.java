package cupper.method;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Hashtable;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.stream.Stream;

/** A collection or map of the JDK's, or a stream or iterator over a list. With no shapes for its members, it is empty. */
final class Container extends Shape {
    /** The first that fits a type is made. Linked tables keep the order from depending on identity hashes. */
    private static final Class<?>[] CLASSES = {ArrayList.class, LinkedHashSet.class, TreeSet.class, ArrayDeque.class,
        LinkedList.class, Stack.class, PriorityQueue.class, LinkedBlockingDeque.class, CopyOnWriteArrayList.class,
        LinkedHashMap.class, TreeMap.class, ConcurrentHashMap.class, Hashtable.class};

    private final Class<?> made;

    /** ".stream()", ".iterator()" or nothing. */
    private final String view;

    Container(Kind kind, Shape... members) {
        super(kind, members);
        made = classFor(kind.raw);
        view = viewFor(kind.raw);
    }

    private static String viewFor(Class<?> type) {
        return type == Stream.class ? ".stream()" : type == Iterator.class ? ".iterator()" : "";
    }

    /** Null if the type is no container. */
    static Class<?> classFor(Class<?> type) {
        if (!viewFor(type).isEmpty()) return ArrayList.class;
        if (!Iterable.class.isAssignableFrom(type) && !Map.class.isAssignableFrom(type)) return null;
        for (Class<?> each : CLASSES) {
            if (type.isAssignableFrom(each)) return each;
        }
        return null;
    }

    @Override
    @SuppressWarnings("unchecked")
    Object build() throws Throwable {
        List<Object[]> members = new ArrayList<>();
        for (int i = 0, length = parts.length == 0 ? 0 : drawLength(); i < length; i++) members.add(drawParts());
        Object container = made.getConstructor().newInstance();
        try {
            for (Object[] member : members) {
                if (container instanceof Map) ((Map<Object, Object>) container).put(member[0], member[1]);
                else ((Collection<Object>) container).add(member[0]);
            }
        } catch (Throwable thrown) {
            throw reject(thrown);
        }
        if (view.isEmpty()) return container;
        return kind.raw == Stream.class ? ((Collection<?>) container).stream() : ((Collection<?>) container).iterator();
    }

    @Override
    String source(Dialect dialect) {
        String member = parts.length == 2 ? Script.VALUE + ", " + Script.VALUE : Script.VALUE;
        String members = parts.length == 0 ? "" : Script.repeated(member, ", ");
        if (!dialect.isReport()) return "filled(new " + made.getName() + "(), new Object[] {" + members + "})" + view;
        if (kind.raw == Stream.class) return "Stream.of(" + members + ")";
        String start = "new " + made.getSimpleName() + "<>(";
        if (parts.length == 0) return start + ")" + view;
        return parts.length == 1 ? start + "List.of(" + members + "))" + view
                : start + "Map.ofEntries(" + Script.repeated("Map.entry(" + member + ")", ", ") + "))";
    }

    @Override
    String summary() {
        return parts.length == 0 ? "empty where its members would be too deep" : made.getSimpleName() + view;
    }

    @Override
    String layout() {
        return parts.length == 0 ? "" : "[" + super.layout() + "]";
    }
}
