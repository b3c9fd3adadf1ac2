// mode: check
// expect: exception java.lang.AssertionError
// prints: lost update
// A stale read would fail sooner, but the lost update needs none.
public class ErrorNeedsNoStaleRead {
    static int data;
    static boolean ready;
    static int count;

    public static void main(String[] args) throws Exception {
        both(() -> { data = 42; ready = true; count++; }, () -> { assert !ready || data == 42 : "stale"; count++; });
        assert count == 2 : "lost update";
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
