// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Readings of the clock touch no cell, and still depend on each other.
public class FootprintOfClock {
    static long theirs;

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> theirs = System.nanoTime());
        other.start();
        long ours = System.nanoTime();
        other.join();
        assert ours < theirs;
    }
}
