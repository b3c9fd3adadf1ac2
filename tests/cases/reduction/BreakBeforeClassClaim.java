// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The worker can claim the class between main's flag and main's first use of it.
public class BreakBeforeClassClaim {
    static volatile boolean ready;

    static class Lazy {
        static final Thread initialiser = Thread.currentThread();
    }

    public static void main(String[] args) {
        new Thread(() -> {
            if (ready) {
                assert Lazy.initialiser != Thread.currentThread();
            }
        }).start();
        ready = true;
        Thread initialiser = Lazy.initialiser;
        assert initialiser != null;
    }
}
