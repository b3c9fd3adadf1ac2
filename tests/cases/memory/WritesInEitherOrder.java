// mode: check
// expect: exception java.lang.AssertionError
// prints: (overtaken: the 1 that
// Each thread's second write may take effect before the other's first.
public class WritesInEitherOrder {
    static int x, y;

    public static void main(String[] args) throws Exception {
        both(() -> { x = 1; y = 2; }, () -> { y = 1; x = 2; });
        assert x == 2 || y == 2;
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
