// mode: check
// expect: exception java.lang.AssertionError
// prints: data = 0 (stale: misses the 42 that Thread-0 wrote at FlagWithoutData.java:
// prints: to mend: `ready` is not volatile
// Nothing orders the two plain writes.
public class FlagWithoutData {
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
