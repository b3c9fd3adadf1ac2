// mode: check
// grade: basic
// expect: ok
// The twin of EscapeThroughCompareAndSet. The box is swapped in only after its last write.
import java.util.concurrent.atomic.AtomicReference;

public class EscapeThroughCompareAndSetAfterWrites {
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
        box.value = 1;
        box.value = 0;
        slot.compareAndSet(null, box);
    }
}
