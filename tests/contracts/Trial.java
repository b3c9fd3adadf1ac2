import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/** One call of a method, held against what its contract claims. The code that probes.py writes drives it. */
public final class Trial {
    public interface Action {
        void run() throws Throwable;
    }

    public interface Call {
        Object run() throws Throwable;
    }

    public interface Step<T> {
        T next(T soFar, int index);
    }

    /** What one case of the JSON predicts. */
    public final class Claim {
        private final String when;
        private final String exception;
        private final boolean assumesCalls;
        private final Object[] state = before.clone();
        private final boolean[] isPredicted = new boolean[before.length];
        private final Map<Object, List<Object>> changedKeys = new IdentityHashMap<>();
        private Object[] value;
        private int vagueWrites;

        Claim(String when, String exception, boolean assumesCalls) {
            this.when = when;
            this.exception = exception;
            this.assumesCalls = assumesCalls;
        }

        public void result(Supplier<Object> expected) {
            value = new Object[] {expected.get()};
        }

        /** All targets and values are over the entry state, so each assignment starts from it. */
        public void write(Runnable assignment) {
            assignment.run();
            Object[] written = heap.save();
            for (int i = 0; i < state.length; i++) {
                if (heap.same(written[i], before[i])) continue;
                if (isPredicted[i] && !heap.same(written[i], state[i])) fail(when, "two values for one place");
                state[i] = written[i];
                isPredicted[i] = true;
            }
            heap.restore(before);
        }

        public void vague(int places) {
            vagueWrites += places;
        }

        /** The case tells what a call on the object gives afterwards. `key` is null if the call has no argument. */
        public void observed(Object holder, Supplier<Object> key) {
            if (Heap.isProgram(holder.getClass())) vague(1);
            List<Object> keys = changedKeys.computeIfAbsent(holder, unused -> new ArrayList<>());
            if (key != null) keys.add(key.get());
        }

        void check() {
            String name = thrown == null ? null : thrown.getClass().getName();
            if (!String.valueOf(name).equals(String.valueOf(exception))) {
                if (!assumesCalls || name == null) fail(when, "expected " + exception + ", got " + name);
                return;
            }
            if (value != null && !heap.same(value[0], result)) fail(when, "the result is not " + show(value));
            for (int i = 0; i < state.length; i++) {
                List<Object> keys = changedKeys.get(heap.container(i));
                if (keys != null && (assumesCalls || heap.sameBut(keys, before[i], after[i]))) continue;
                if (heap.same(state[i], after[i]) || (!isPredicted[i] && (assumesCalls || vagueWrites-- > 0))) continue;
                fail(when, heap.describe(i) + " is " + show(after[i]) + ", not " + show(state[i]));
            }
        }
    }

    final Heap heap;
    final List<Claim> claims = new ArrayList<>();
    public Object result;
    public Throwable thrown;
    private final Probe probe;
    private final String subject;
    private final Object[] arguments;
    private final Object[] before;
    private Object[] after;
    private boolean isBack;

    Trial(Probe probe, String subject, Heap heap, Object[] arguments) {
        this.probe = probe;
        this.subject = subject;
        this.heap = heap;
        this.arguments = arguments;
        before = heap.save();
    }

    private static String show(Object... values) {
        return Arrays.deepToString(values);
    }

    void fail(String clause, String how) {
        probe.report("false", subject + ": " + clause,
                how + " on " + show(arguments) + " in " + show(before) + ", giving " + show(result, thrown));
    }

    /** A condition is false where it cannot be evaluated. */
    public static boolean holds(BooleanSupplier condition) {
        try {
            return condition.getAsBoolean();
        } catch (RuntimeException undefined) {
            return false;
        }
    }

    /** The operands of the call have been evaluated by now: what they throw is not the call's outcome. */
    public static Throwable outcome(Action action, Object... operands) {
        try {
            action.run();
            return null;
        } catch (Throwable failure) {
            return failure;
        }
    }

    @SuppressWarnings("unchecked")
    public static <T> T cast(Object value) {
        return (T) value;
    }

    public static <T> T fold(int low, int high, T start, Step<T> step) {
        for (int k = low; k < high; k++) start = step.next(start, k);
        return start;
    }

    public static Object observe(Object holder, String name, Object key) {
        if (Heap.isProgram(holder.getClass())) return member(holder, name + "()");
        return switch (name) {
            case "toString" -> holder.toString();
            case "size" -> holder instanceof Map<?, ?> map ? map.size() : ((Collection<?>) holder).size();
            case "get" -> holder instanceof Map<?, ?> map ? map.get(key) : ((List<?>) holder).get((Integer) key);
            case "contains" -> ((Collection<?>) holder).contains(key);
            case "containsKey" -> ((Map<?, ?>) holder).containsKey(key);
            default -> throw new AssertionError("an unknown observer: " + name);
        };
    }

    /** A field, or with "()" a getter. */
    public static Object member(Object holder, String name) {
        try {
            for (Field field : Heap.fields(holder.getClass(), false)) {
                if (field.getName().equals(name)) return field.get(holder);
            }
            for (Class<?> type = holder.getClass(); type != null; type = type.getSuperclass()) {
                for (Method getter : type.getDeclaredMethods()) {
                    if (!name.equals(getter.getName() + "()") || getter.getParameterCount() > 0) continue;
                    getter.setAccessible(true);
                    return getter.invoke(holder);
                }
            }
        } catch (ReflectiveOperationException broken) {
            throw new AssertionError(broken);
        }
        throw new AssertionError("no member " + name);
    }

    public static int typeOf(IntUnaryOperator term) { return 0; }
    public static long typeOf(IntToLongFunction term) { return 0; }
    public static int narrowed(long sum, int type) { return (int) sum; }
    public static long narrowed(long sum, long type) { return sum; }

    public Claim claim(String when, String exception, boolean assumesCalls) {
        claims.add(new Claim(when, exception, assumesCalls));
        return claims.get(claims.size() - 1);
    }

    /** Contracts are silent about running out of stack or memory. */
    public void call(Call call) {
        thrown = outcome(() -> result = call.run());
        after = heap.save();
        if (thrown instanceof VirtualMachineError exhausted) throw exhausted;
        claims.forEach(Claim::check);
    }

    public boolean claimsToReturn() {
        return claims.stream().anyMatch(claim -> claim.exception == null);
    }

    public boolean assumesCalls() {
        return claims.stream().anyMatch(claim -> claim.assumesCalls);
    }

    private boolean evaluate(BooleanSupplier condition) {
        boolean holds = holds(condition);
        leave(false);
        return holds;
    }

    /** Whether the condition was true at entry. */
    public boolean held(BooleanSupplier condition) {
        return old(back(), holds(condition));
    }

    public Object atEntry(Supplier<Object> value) {
        return old(back(), value.get());
    }

    public boolean hasValue(Supplier<Object> value) {
        return old(back(), outcome(value::get) == null);
    }

    public void check(String clause, BooleanSupplier premise, BooleanSupplier conclusion) {
        if (evaluate(premise) && !evaluate(conclusion)) fail(clause, "it does not hold");
    }

    /** A true clause follows from a contract if, wherever its premise holds, some case fixes the outcome. */
    public void ideal(String clause, BooleanSupplier premise, BooleanSupplier conclusion) {
        if (!evaluate(premise)) return;
        boolean follows = !claims.isEmpty() && !assumesCalls() && evaluate(conclusion);
        probe.report(follows ? "implied" : "missed", clause, "");
    }

    public boolean unchanged() {
        for (int i = 0; i < before.length; i++) if (!heap.same(before[i], after[i])) return false;
        return true;
    }

    /** The report's == takes NaN to equal itself, and Java's does not. */
    public boolean hasNaN() {
        return show(result, after).contains("NaN");
    }

    public boolean isFresh(Object object) {
        return heap.isFresh(object);
    }

    public boolean same(Object first, Object second) {
        return heap.same(first, second);
    }

    public boolean isCopy(Object copy, Object original, String... changed) {
        return isFresh(copy) && Heap.fields(copy.getClass(), false).stream().map(Field::getName).allMatch(
                name -> List.of(changed).contains(name) || same(member(copy, name), member(original, name)));
    }

    /** `\old(e)` is `old(back(), e)`. It may be nested, so this tells whether the heap was back already. */
    public boolean back() {
        boolean wasBack = isBack;
        if (!isBack) heap.restore(before);
        isBack = true;
        return wasBack;
    }

    private void leave(boolean wasBack) {
        if (!wasBack) heap.restore(after);
        isBack = wasBack;
    }

    public <T> T old(boolean back, T value) {
        leave(back);
        return value;
    }

    public boolean old(boolean back, boolean value) { return old(back, (Boolean) value); }
    public byte old(boolean back, byte value) { return old(back, (Byte) value); }
    public short old(boolean back, short value) { return old(back, (Short) value); }
    public char old(boolean back, char value) { return old(back, (Character) value); }
    public int old(boolean back, int value) { return old(back, (Integer) value); }
    public long old(boolean back, long value) { return old(back, (Long) value); }
    public float old(boolean back, float value) { return old(back, (Float) value); }
    public double old(boolean back, double value) { return old(back, (Double) value); }
}
