// mode: check
// grade: basic
// expect: ok
// The twin of BreakBeforeClassClaim. Main has initialised the class before it sets the flag.
public class BreakBeforeClassClaimInOrder {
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
        Thread initialiser = Lazy.initialiser;
        ready = true;
        assert initialiser != null;
    }
}
