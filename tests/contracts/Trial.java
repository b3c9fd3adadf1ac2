import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

    /** What one case of the JSON predicts. */
    public final class Claim {
        private final String when;
        private final String exception;
        private final boolean assumesCalls;
        private final Object[] state = before.clone();
        private final boolean[] isPredicted = new boolean[before.length];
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

        void check() {
            String name = thrown == null ? null : thrown.getClass().getName();
            if (!String.valueOf(name).equals(String.valueOf(exception))) {
                if (!assumesCalls || name == null) fail(when, "expected " + exception + ", got " + name);
                return;
            }
            if (value != null && !heap.same(value[0], result)) fail(when, "the result is not " + show(value));
            for (int i = 0; i < state.length; i++) {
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

    public static Throwable outcome(Action action) {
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
        heap.restore(after);
        return holds;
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

    /** `\old(e)` is `old(back(), e)`. */
    public Trial back() {
        heap.restore(before);
        return this;
    }

    public <T> T old(Trial back, T value) {
        heap.restore(after);
        return value;
    }

    public boolean old(Trial back, boolean value) { return old(back, (Boolean) value); }
    public char old(Trial back, char value) { return old(back, (Character) value); }
    public int old(Trial back, int value) { return old(back, (Integer) value); }
    public long old(Trial back, long value) { return old(back, (Long) value); }
    public float old(Trial back, float value) { return old(back, (Float) value); }
    public double old(Trial back, double value) { return old(back, (Double) value); }
}
