// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Storing the box in a static shares it, so the reader can come between the two writes that follow.
public class EscapeThroughStatic {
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
        slot = box;
        box.value = 1;
        box.value = 0;
    }
}
