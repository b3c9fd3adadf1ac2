// mode: check
// expect: exception java.lang.AssertionError
// prints: to mend: `ready` is not volatile
// Of two races between the flag and the data, the report names the flag.
public class BlameSkipsBystander {
    static int data;
    static boolean ready;
    static int hits;

    public static void main(String[] args) throws Exception {
        both(() -> { data = 42; ready = true; hits++; }, () -> { assert !ready || hits++ == 0 || data == 42; });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
