// mode: check
// expect: ok
// options: --memory-model sc
// prints: assuming sequential consistency
// The way back names what it assumes.
public class FlagUnderSequentialConsistency {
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
