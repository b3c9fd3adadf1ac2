// mode: check
// expect: ok
// A lock orders though it was private when it was released.
public class LockInsidePublishedObject {
    static class Holder {
        final Object lock = new Object();
    }

    static Holder shared;
    static int data;

    public static void main(String[] args) throws Exception {
        both(() -> { Holder made = new Holder(); synchronized (made.lock) { data = 42; } shared = made; }, () -> {
            Holder seen = shared;
            if (seen != null) synchronized (seen.lock) { assert data == 42; }
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
