// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Publishing the outer box shares the one two references behind it.
public class EscapeIsTransitive {
    static class Box {
        int value;
        Box next;
    }

    static volatile Box slot;

    public static void main(String[] args) {
        Thread reader = new Thread(() -> {
            Box seen = slot;
            assert seen == null || seen.next.next.value == 0;
        });
        reader.start();
        Box inner = new Box();
        Box outer = new Box();
        outer.next = new Box();
        outer.next.next = inner;
        slot = outer;
        inner.value = 1;
        inner.value = 0;
    }
}
