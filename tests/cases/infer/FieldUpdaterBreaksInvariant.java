// mode: infer
// grade: medium
// class: Gate
// never: invariant state == 0
// ideal: isOpen: \result == (state == 0)
// The updater sets the field to 1, and the test itself sees isOpen() return false.
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

public class FieldUpdaterBreaksInvariant {
    static final class Gate {
        private static final AtomicIntegerFieldUpdater<Gate> STATE =
                AtomicIntegerFieldUpdater.newUpdater(Gate.class, "state");
        private volatile int state;

        void close() {
            STATE.compareAndSet(this, 0, 1);
        }

        boolean isOpen() {
            return state == 0;
        }
    }

    static boolean isOpenAfter(boolean closes) {
        Gate gate = new Gate();
        if (closes) gate.close();
        return gate.isOpen();
    }

    public static void main(String[] args) {
        if (!isOpenAfter(false) || isOpenAfter(true)) throw new AssertionError();
    }
}
