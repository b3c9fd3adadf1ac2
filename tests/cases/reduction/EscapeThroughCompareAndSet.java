// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The box is shared by a VarHandle operation, not by a store instruction.
import java.util.concurrent.atomic.AtomicReference;

public class EscapeThroughCompareAndSet {
    static class Box {
        int value;
    }

    static final AtomicReference<Box> slot = new AtomicReference<>();

    public static void main(String[] args) {
        Thread reader = new Thread(() -> {
            Box seen = slot.get();
            assert seen == null || seen.value == 0;
        });
        reader.start();
        Box box = new Box();
        slot.compareAndSet(null, box);
        box.value = 1;
        box.value = 0;
    }
}
