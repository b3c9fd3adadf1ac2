// mode: check
// expect: ok
// One of two racing writes is the last, for good.
public class SettledAfterJoin {
    static int x;

    public static void main(String[] args) throws Exception {
        both(() -> x = 1, () -> x = 2);
        assert x == x && x != 0;
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
