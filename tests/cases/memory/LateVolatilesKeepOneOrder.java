// mode: check
// expect: ok
// Even where volatile reads may be stale, one of these two sees the other thread's write.
public class LateVolatilesKeepOneOrder {
    static volatile int x, y;
    static int noise, first, second;

    public static void main(String[] args) throws Exception {
        both(() -> { x = 1; noise = 1; first = y; }, () -> { y = 1; noise = 2; second = x; });
        assert first + second > 0;
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
