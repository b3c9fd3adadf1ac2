// mode: check
// expect: ok
// A write never takes effect before one that its thread has read.
public class WriteFollowsWhatWasRead {
    static int x;
    static boolean answered;

    public static void main(String[] args) throws Exception {
        both(() -> x = 1, () -> { if (x == 1) { x = 2; answered = true; } });
        assert !answered || x == 2;
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
