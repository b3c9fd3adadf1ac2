// mode: check
// expect: exception java.lang.AssertionError
// Two writes of one value are two after all, if another value can come between them.
public class WriteBetweenEqualWrites {
    static int x, seen;
    static boolean ready;

    public static void main(String[] args) throws Exception {
        Thread second = new Thread(() -> { x = 1; ready = true; });
        second.start();
        both(() -> { x = 1; seen = x; }, () -> { if (ready) x = 2; });
        second.join();
        assert seen != 2 || x != 1;
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
