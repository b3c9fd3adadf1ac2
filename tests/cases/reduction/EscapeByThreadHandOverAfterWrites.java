// mode: check
// grade: basic
// expect: ok
// The twin of EscapeByThreadHandOver. The reader starts after the last write.
public class EscapeByThreadHandOverAfterWrites {
    static class Box {
        int value;
    }

    public static void main(String[] args) {
        Thread parent = new Thread(() -> {
            Box box = new Box();
            Thread reader = new Thread(() -> {
                assert box.value == 0;
            });
            box.value = 1;
            box.value = 0;
            reader.start();
        });
        parent.start();
    }
}
