package cupper.infer;

import java.util.Collection;
import java.util.Map;

/**
 * What the models of this package ask the symbolic walk. The walk follows their code in place of the JDK's, so that an
 * iterator or a stream becomes a loop over an index. None of it ever runs.
 */
final class Items {
    private Items() { }

    /** The item that iteration reaches at an index below the size. */
    private static native Object at(Collection<?> items, int index);

    /** A number that changes whenever the collection may have. */
    static native int version(Collection<?> items);

    /** The map of which this is the entry set, or null. */
    private static native Map<?, ?> mapOfEntries(Collection<?> items);

    /** Ends the path with a gap. The reason must be a literal. */
    static native Error giveUp(String reason);

    static Object get(Collection<?> items, int index) {
        Map<?, ?> map = mapOfEntries(items);
        return map == null ? at(items, index) : new Pair(items, at(map.keySet(), index), at(map.values(), index));
    }

    /** What a collection does when it is changed under an iterator depends on its class. */
    static void requireVersion(Collection<?> items, int version) {
        if (version(items) != version) throw giveUp("a collection may change while it is iterated");
    }
}
