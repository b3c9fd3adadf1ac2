// mode: check
// grade: basic
// expect: ok
// options: --memory-model sc
// The twin of EscapeThroughArray. The box is stored in the shared array only after its last write.
public class EscapeThroughArrayAfterWrites {
    static class Box {
        int value;
    }

    static final Box[] slots = new Box[1];

    public static void main(String[] args) {
        Thread reader = new Thread(() -> {
            Box seen = slots[0];
            assert seen == null || seen.value == 0;
        });
        reader.start();
        Box box = new Box();
        box.value = 1;
        box.value = 0;
        slots[0] = box;
    }
}
