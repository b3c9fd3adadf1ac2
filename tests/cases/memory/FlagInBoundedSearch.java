// mode: check
// expect: exception java.lang.AssertionError
// options: --search bounded --preemptions 1
// So does a search that ends at its bound.
public class FlagInBoundedSearch {
    static int data;
    static boolean ready;
    static volatile int turns;

    public static void main(String[] args) throws Exception {
        both(() -> { turns++; turns++; data = 42; ready = true; }, () -> { turns++; turns++; assert !ready || data == 42; });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
