// mode: check
// expect: ok
// same: --memory-model sc
// Without a race, the search is the sequentially consistent one.
public class VolatileFlag {
    static int data;
    static volatile boolean ready;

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
