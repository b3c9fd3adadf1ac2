// mode: check
// expect: exception java.lang.AssertionError
// A value is kept for a thread that has yet to be started.
public class LateChildIsStale {
    static int data;
    static boolean ready;

    public static void main(String[] args) throws Exception {
        both(() -> { data = 42; ready = true; }, () -> {
            if (ready) new Thread(() -> { assert data == 42; }).start();
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
