// mode: check
// grade: basic
// expect: ok
// options: --memory-model sc
// The twin of EscapeThroughArraycopy. The box is copied into the shared array only after its last write.
public class EscapeThroughArraycopyAfterWrites {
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
        System.arraycopy(new Box[] {box}, 0, slots, 0, 1);
    }
}
