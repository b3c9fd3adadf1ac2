// mode: check
// expect: exception java.lang.AssertionError
// options: --no-reduction
// The unreduced search has the same model.
public class FlagWithoutReduction {
    static int data;
    static boolean ready;

    public static void main(String[] args) throws Exception {
        both(() -> { data = 42; ready = true; }, () -> { assert !ready || data == 42; });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
