// mode: check
// expect: exception java.lang.AssertionError
// And it reads each.
public class CopyReadsStaleElement {
    static final int[] data = new int[1];
    static boolean ready;

    public static void main(String[] args) throws Exception {
        both(() -> { data[0] = 42; ready = true; }, () -> { assert !ready || data.clone()[0] == 42; });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
