// mode: check
// grade: basic
// expect: ok
// The twin of EscapeThroughStatic. The box is stored in the static only after its last write.
public class EscapeThroughStaticAfterWrites {
    static class Box {
        int value;
    }

    static volatile Box slot;

    public static void main(String[] args) {
        Thread reader = new Thread(() -> {
            Box seen = slot;
            assert seen == null || seen.value == 0;
        });
        reader.start();
        Box box = new Box();
        box.value = 1;
        box.value = 0;
        slot = box;
    }
}
