// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The box is shared by a bulk copy, not by a store instruction.
public class EscapeThroughArraycopy {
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
        System.arraycopy(new Box[] {box}, 0, slots, 0, 1);
        box.value = 1;
        box.value = 0;
    }
}
