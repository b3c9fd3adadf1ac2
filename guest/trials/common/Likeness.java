package cupper.trials;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;

/** Whether two objects are equal in structure. What cannot be seen, or lies too deep, counts as equal. */
final class Likeness {
    private static final int DEEPEST = 8;
    private static final int MOST_ITEMS = 4096;

    private final Clauses clauses;
    private int effort = 2 * MOST_ITEMS;

    private Likeness(Clauses clauses) {
        this.clauses = clauses;
    }

    static boolean holds(Clauses clauses, Object first, Object second) {
        return new Likeness(clauses).alike(first, second, 0);
    }

    /** Java's {@code ==} on boxed numbers, but NaN equals itself. */
    static boolean areEqualNumbers(Object first, Object second) {
        boolean areReal = (first instanceof Double || first instanceof Float) && second instanceof Number;
        return first.equals(second) || areReal && ((Number) first).doubleValue() == ((Number) second).doubleValue();
    }

    private boolean alike(Object first, Object second, int depth) {
        if (first == second) return true;
        if (first == null || second == null) return false;
        Class<?> type = first.getClass();
        // Each place in the code has a class of its own for its lambda.
        if (type.isSynthetic() && second.getClass().isSynthetic()) return true;
        if (type != second.getClass() || first instanceof Enum || first instanceof Class) return false;
        if (Contents.isPlainValue(first)) return areEqualNumbers(first, second);
        if (depth == DEEPEST || effort-- <= 0) return true;
        if (type.isArray() || Types.isJdk(type)) return haveAlikeContents(first, second, depth + 1);
        for (Field field : clauses.members.state(type)) {
            if (Modifier.isTransient(field.getModifiers()) || !clauses.history.knows(field)) continue;
            if (!alike(Members.read(field, first), Members.read(field, second), depth + 1)) return false;
        }
        return true;
    }

    private boolean haveAlikeContents(Object first, Object second, int depth) {
        Object[] ones = Contents.of(first, MOST_ITEMS);
        Object[] others = Contents.of(second, MOST_ITEMS);
        if (ones == null || others == null) return true;
        if (ones.length != others.length) return false;
        int width = first instanceof Map ? 2 : 1;
        // A view may show a hash table, whose order depends on its history.
        boolean isOrdered = !(first instanceof Map || first instanceof Set || first instanceof PriorityQueue
                || Contents.isView(first) && !(first instanceof java.util.List));
        for (int i = 0; i < ones.length; i += width) {
            boolean isFound = matches(ones, i, others, i, width, depth);
            for (int j = 0; !isOrdered && !isFound && j < others.length; j += width) {
                isFound = matches(ones, i, others, j, width, depth);
            }
            if (!isFound) return false;
        }
        return true;
    }

    private boolean matches(Object[] ones, int one, Object[] others, int other, int width, int depth) {
        return alike(ones[one], others[other], depth) && (width == 1 || alike(ones[one + 1], others[other + 1], depth));
    }
}
