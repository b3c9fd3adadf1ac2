import java.io.Serializable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** Each class's comment names a text that is in one of its invariants, or after `!` in none. Each trap has a control. */
public class Invariants {
    // Writes that no instruction of the class shows
    static class Updated { //= spare == 0; !state
        static final AtomicIntegerFieldUpdater<Updated> STATE = AtomicIntegerFieldUpdater.newUpdater(Updated.class, "state");
        volatile int state;
        int spare;
    }

    static class Handled { //= spare == 0; !first; !second; !third
        private int first, second, third, spare;

        static void find() throws Exception {
            MethodHandles.lookup().findVarHandle(Handled.class, "first", int.class);
            MethodHandles.lookup().findSetter(Handled.class, "second", int.class);
            Class.forName("Invariants$Handled").getDeclaredField("third");
        }
    }

    static class Nameless { //= !state
        private int state;

        void set(String name) throws Exception { getClass().getDeclaredField(name).setInt(this, 1); }
    }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Inject {}

    static class Injected { //= spare == 0; !secret; !marked
        private int secret, spare;
        @Inject private int marked;
    }

    static class Injector {
        static void inject(Object target, String name) throws Exception { field(target.getClass(), name).setInt(target, 1); }
        static java.lang.reflect.Field field(Class<?> type, String name) throws Exception { return type.getDeclaredField(name); }
        static void use(Object target) throws Exception { inject(target, "secret"); }
    }

    static class Shared { //= spare == 0; !nested; !inherited; !helped == 0
        private int nested, helped, spare;
        protected int inherited;

        private void help() { helped = -1; }

        class NeverLoaded { void poke() { nested = 1; help(); } }
    }

    static class Heir extends Shared { void poke() { inherited = 1; } }

    static class Stored implements Serializable { //= kept != null; !lost
        final Object kept = new Object();
        final transient Object lost = new Object();
    }

    // Being seen halfway
    static class Busy { //= spare == 0; !state
        private int state, spare;

        int state() { return state; }

        void run(Watcher watcher) {
            state = -1;
            try {
                watcher.see(this);
            } finally {
                state = 0;
            }
        }
    }

    static final class Watcher {
        int seen;

        void see(Busy busy) { seen = busy.state(); }
        void see(Announced announced) { seen = announced.name.length; }
    }

    static class Quiet { //= state == 0
        private int state;

        void run(Watcher watcher) {
            state = -1;
            Math.abs(state);
            state = 0;
        }
    }

    static class Announced { //= early != null; !name
        final int[] early, name;

        Announced(Watcher watcher) {
            early = new int[1];
            if (watcher != null) watcher.see(this);
            name = new int[1];
        }
    }

    static class Parent {
        Parent() { greet(); }
        int greet() { return 0; }
    }

    static class Greeted extends Parent { //= !name
        private final Object name = new Object();

        @Override int greet() { return name == null ? 0 : 1; }
    }

    static class Ungreeted extends Parent { //= name != null
        private final Object name = new Object();
    }

    static class Registered { //= !name
        static Registered last;
        private final Object name;

        Registered(boolean fails) {
            last = this;
            if (fails) throw new IllegalStateException();
            name = new Object();
        }
    }

    static class Failing { //= name != null
        private final Object name;

        Failing(boolean fails) {
            if (fails) throw new IllegalStateException();
            name = new Object();
        }
    }

    static class Abandoned { //= !level == 0
        static Abandoned last;
        private int level;

        static void make(boolean fails) {
            Abandoned made = last = new Abandoned();
            made.level = -1;
            if (fails) throw new IllegalStateException();
            made.level = 0;
        }
    }

    // Calls that are not followed
    static class Deep { //= !level
        private int level;

        void dive() { dive(50); }

        private void dive(int depth) {
            if (depth == 0) level = -1;
            else dive(depth - 1);
        }
    }

    static class Batched { //= size <= 9
        private int size;

        void add() { if (size < 9) size++; }
        void addAll(List<?> items) { for (Object item : items) add(); }
    }

    // Arrays
    static int capacity = 4;

    static class Kept { //= items[
        private Object[] items = new Object[capacity];
        private int size;

        void add(Object item) { if (size < items.length) items[size++] = item; }
        Object[] copy() { return items.clone(); }
    }

    static class Viewed { //= size <= ; !items[
        private final Object[] items = new Object[capacity];
        private int size;

        void add(Object item) { if (size < items.length) items[size++] = item; }
        List<Object> view() { return Arrays.asList(items); }
    }

    static class Sorted { //= size <= ; !items[
        private final Object[] items = new Object[capacity];
        private int size;

        void add(Object item) { if (size < items.length) items[size++] = item; }
        void sort() { Arrays.sort(items); }
    }

    static class Cloned implements Cloneable { //= size <= ; !items[
        private final Object[] items = new Object[capacity];
        private int size;

        void add(Object item) { if (size < items.length) items[size++] = item; }
        Object twin() throws Exception { return clone(); }
    }

    static class Captured { //= size <= ; !items[
        private final Object[] items = new Object[capacity];
        private int size;

        void add(Object item) { if (size < items.length) items[size++] = item; }
        Runnable spoiler() { Object[] mine = items; return () -> mine[3] = 1; }
    }

    // Private constructors
    static class Unused { //= name != null
        private final Object name;

        private Unused() { name = null; }
        Unused(Object name) { this.name = Objects.requireNonNull(name); }
    }

    static class Reflected { //= !name
        private final Object name;

        private Reflected() { name = null; }
        Reflected(Object name) { this.name = Objects.requireNonNull(name); }
        static Object make() throws Exception { return Reflected.class.getDeclaredConstructor().newInstance(); }
    }

    static final class Checked { //= name != null; !note
        private final Object name, note;

        private Checked(Object name, Object note) { this.name = name; this.note = note; }
        static Checked of(Object name) { return new Checked(Objects.requireNonNull(name), name); }
        Checked with(Object note) { return new Checked(name, note); }
    }

    public static void main(String[] args) {
        new Updated();
        new Handled();
        new Nameless();
        new Injected();
        new Shared();
        new Stored();
        new Busy();
        new Quiet();
        new Announced(null);
        new Greeted();
        new Ungreeted();
        new Registered(false);
        new Failing(false);
        new Abandoned();
        new Deep();
        new Batched();
        new Kept();
        new Viewed();
        new Sorted();
        new Cloned();
        new Captured();
        new Unused("");
        new Reflected("");
        Checked.of("");
    }
}
