// mode: check
// grade: basic
// expect: ok
// The twin of EscapeIsTransitive. The outer box is published only after the last write to the inner one.
public class EscapeIsTransitiveAfterWrites {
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
        inner.value = 1;
        inner.value = 0;
        slot = outer;
    }
}
