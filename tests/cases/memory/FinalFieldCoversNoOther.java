// mode: check
// expect: exception java.lang.AssertionError
// prints: loose = 0 (stale
// It says nothing of the field beside it.
public class FinalFieldCoversNoOther {
    static class Pair {
        int loose = 1;
        final int fixed;

        Pair() { fixed = 2; }
    }

    static Pair shared;

    public static void main(String[] args) throws Exception {
        both(() -> shared = new Pair(), () -> {
            Pair pair = shared;
            assert pair == null || pair.fixed + pair.loose == 3;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
