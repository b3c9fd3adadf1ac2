package cupper.trials;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The state of the objects nearest to a call's inputs, for telling what the call has changed. */
final class Snapshot {
    private static final int MOST_OBJECTS = 64;
    private static final int MOST_ITEMS = 64;

    /** A field or an item that has changed. */
    static final class Difference {
        /** Null for a static field. */
        Object holder;

        /** Null for an item. */
        Field field;

        int index;
        Object before;
        Object after;
    }

    private static final class Entry {
        Object holder;
        Field[] fields;
        Object[] values;
    }

    private final Clauses clauses;
    private final List<Entry> entries = new ArrayList<>();

    /** Searched one by one: asking for identity hashes would change those that the program gets. */
    private final Object[] objects = new Object[MOST_OBJECTS];

    private int count;

    Snapshot(Clauses clauses, Object[] roots, List<Field> statics) {
        this.clauses = clauses;
        for (Object root : roots) note(root);
        int next = follow(0);
        if (!statics.isEmpty()) enter(null, statics.toArray(new Field[0]));
        follow(next);
        // Reading a view may have run the program's code. So views are read first here, and last afterwards.
        boolean hasView = false;
        for (Entry entry : entries) hasView |= isView(entry);
        for (int i = 0; hasView && i < entries.size(); i++) {
            Entry entry = entries.get(i);
            if (isView(entry) && !compare(entry, new ArrayList<>())) entry.values = null;
        }
        for (Entry entry : entries) {
            if (hasView && !isView(entry)) entry.values = read(entry);
        }
    }

    private static boolean isView(Entry entry) {
        return entry.holder != null && Contents.isView(entry.holder);
    }

    boolean has(Object object) {
        for (int i = 0; i < count; i++) {
            if (objects[i] == object) return true;
        }
        return false;
    }

    private void note(Object object) {
        if (object == null || count == MOST_OBJECTS || object instanceof String || object instanceof Integer) return;
        if (!has(object) && !Contents.isPlainValue(object)) objects[count++] = object;
    }

    private int follow(int next) {
        for (; next < count; next++) {
            Class<?> type = objects[next].getClass();
            if (!type.isSynthetic())
                enter(objects[next], type.isArray() || Types.isJdk(type) ? null : clauses.members.state(type));
        }
        return next;
    }

    private void enter(Object holder, Field[] fields) {
        Entry entry = new Entry();
        entry.holder = holder;
        entry.fields = fields;
        entry.values = read(entry);
        if (entry.values == null) return;
        entries.add(entry);
        if (fields == null && Contents.areCopies(holder)) return;
        for (int i = 0; i < entry.values.length; i++) {
            if (fields == null || !fields[i].getType().isPrimitive()) note(entry.values[i]);
        }
    }

    private Object[] read(Entry entry) {
        if (entry.fields == null) return Contents.of(entry.holder, MOST_ITEMS);
        Object[] values = new Object[entry.fields.length];
        for (int i = 0; i < values.length; i++) {
            if (clauses.history.knows(entry.fields[i])) values[i] = Members.read(entry.fields[i], entry.holder);
        }
        return values;
    }

    List<Difference> differences() {
        List<Difference> found = new ArrayList<>();
        for (Entry entry : entries) {
            if (!isView(entry)) compare(entry, found);
        }
        for (Entry entry : entries) {
            if (isView(entry)) compare(entry, found);
        }
        return found;
    }

    /** Whether it is unchanged. */
    private boolean compare(Entry entry, List<Difference> found) {
        Object[] now = entry.values == null ? null : read(entry);
        if (now == null) return true;
        int earlier = found.size();
        for (int i = 0; i < Math.max(now.length, entry.values.length); i++) {
            boolean isInBoth = i < now.length && i < entry.values.length;
            if (isInBoth && now[i] == entry.values[i]) continue;
            boolean isCopy =
                    entry.fields != null ? entry.fields[i].getType().isPrimitive() : Contents.areCopies(entry.holder);
            if (isInBoth && isCopy && Objects.equals(now[i], entry.values[i])) continue;
            Difference difference = new Difference();
            difference.holder = entry.holder;
            difference.field = entry.fields == null ? null : entry.fields[i];
            difference.index = i;
            boolean isWhole = entry.fields == null && !entry.holder.getClass().isArray();
            difference.before = isWhole ? java.util.Arrays.asList(entry.values) : entry.values[i];
            difference.after = isWhole ? java.util.Arrays.asList(now) : now[i];
            found.add(difference);
            if (isWhole) break;
        }
        return found.size() == earlier;
    }
}
