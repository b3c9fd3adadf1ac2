// mode: check
// expect: exception java.lang.AssertionError
// Different locks order nothing.
public class LocksOfTheirOwn {
    static int data;
    static boolean ready;

    public static void main(String[] args) throws Exception {
        both(() -> { data = 42; synchronized (new Object()) { ready = true; } }, () -> {
            if (ready) synchronized (LocksOfTheirOwn.class) { assert data == 42; }
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
