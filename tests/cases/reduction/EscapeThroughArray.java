// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Storing the box in a shared array shares it, so the reader can come between the two writes that follow.
public class EscapeThroughArray {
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
        slots[0] = box;
        box.value = 1;
        box.value = 0;
    }
}
