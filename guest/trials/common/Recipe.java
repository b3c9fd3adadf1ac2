package cupper.trials;

import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** How to make a value, as often as it is needed. A recipe that occurs twice in another stands for one object. */
final class Recipe {
    enum Kind {
        VALUE, // `detail` itself
        FIELD,
        CALL, // (receiver if it has one and is no step, arguments...)
        ARRAY, // (items...); `detail` is the class
        LAMBDA, // (result unless it is void); `detail` is the interface
    }

    private static final Recipe[] NONE = {};
    private static final long LARGE = 4096;

    final Kind kind;

    /** The type of the place that it was made for. */
    final Type wanted;

    final Object detail;
    final Recipe[] parts;

    /** The calls that are then made on the object. */
    final Recipe[] steps;

    Recipe(Kind kind, Type wanted, Object detail, Recipe... parts) {
        this(kind, wanted, detail, parts, NONE);
    }

    private Recipe(Kind kind, Type wanted, Object detail, Recipe[] parts, Recipe[] steps) {
        this.kind = kind;
        this.wanted = wanted;
        this.detail = detail;
        this.parts = parts;
        this.steps = steps;
    }

    static Recipe of(Type wanted, Object value) {
        return new Recipe(Kind.VALUE, wanted, value);
    }

    Class<?> type() {
        if (kind == Kind.VALUE) return detail == null ? Types.NULL : detail.getClass();
        return detail instanceof Member ? Members.resultOf((Member) detail) : (Class<?>) detail;
    }

    boolean isStep() {
        return kind == Kind.CALL && Members.hasReceiver((Member) detail)
                && parts.length == ((Executable) detail).getParameterCount();
    }

    /** An array's items, or else the steps. */
    List<Recipe> items() {
        return new ArrayList<>(Arrays.asList(kind == Kind.ARRAY ? parts : steps));
    }

    Recipe withItems(List<Recipe> items) {
        Recipe[] all = items.toArray(NONE);
        return kind == Kind.ARRAY ? new Recipe(kind, wanted, detail, all, steps)
                                  : new Recipe(kind, wanted, detail, parts, all);
    }

    Recipe withPart(int index, Recipe part) {
        Recipe[] changed = parts.clone();
        changed[index] = part;
        return new Recipe(kind, wanted, detail, changed, steps);
    }

    /** For an equal object that shares nothing with this one. */
    Recipe copy() {
        return rebuilt(new IdentityHashMap<>());
    }

    Recipe replaced(Recipe old, Recipe replacement) {
        Map<Recipe, Recipe> done = new IdentityHashMap<>();
        done.put(old, replacement);
        for (Recipe shared : replacement.nodes()) done.putIfAbsent(shared, shared);
        return rebuilt(done);
    }

    private Recipe rebuilt(Map<Recipe, Recipe> done) {
        if (done.containsKey(this)) return done.get(this);
        Recipe[][] lists = {parts.clone(), steps.clone()};
        for (Recipe[] list : lists) {
            for (int i = 0; i < list.length; i++) list[i] = list[i].rebuilt(done);
        }
        done.put(this, new Recipe(kind, wanted, detail, lists[0], lists[1]));
        return done.get(this);
    }

    /** Each once, and itself last. */
    List<Recipe> nodes() {
        List<Recipe> nodes = new ArrayList<>();
        count(new IdentityHashMap<>(), nodes);
        return nodes;
    }

    void count(Map<Recipe, Integer> uses, List<Recipe> nodes) {
        if (uses.put(this, uses.containsKey(this) ? 2 : 1) != null) return;
        for (Recipe part : parts) part.count(uses, nodes);
        for (Recipe step : steps) step.count(uses, nodes);
        nodes.add(this);
    }

    boolean passesLargeNumber() {
        for (int i = 0; kind == Kind.CALL && i < parts.length; i++) {
            Object value = parts[i].detail;
            if (value instanceof Number && Math.abs(((Number) value).doubleValue()) > LARGE) return true;
        }
        return false;
    }
}
