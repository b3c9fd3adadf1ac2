// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The box, made during the search, reaches the reader only through the thread's own task.
public class EscapeByThreadHandOver {
    static class Box {
        int value;
    }

    public static void main(String[] args) {
        Thread parent = new Thread(() -> {
            Box box = new Box();
            Thread reader = new Thread(() -> {
                assert box.value == 0;
            });
            reader.start();
            box.value = 1;
            box.value = 0;
        });
        parent.start();
    }
}
