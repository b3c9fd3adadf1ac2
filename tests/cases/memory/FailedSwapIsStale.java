// mode: check
// expect: exception java.lang.AssertionError
// A compare-and-set that fails is only a read.
import java.util.concurrent.atomic.AtomicInteger;

public class FailedSwapIsStale {
    static final AtomicInteger x = new AtomicInteger(), y = new AtomicInteger();
    static boolean first, second;

    public static void main(String[] args) throws Exception {
        both(() -> { x.setOpaque(1); first = y.compareAndSet(1, 2); }, () -> { y.setOpaque(1); second = x.compareAndSet(1, 2); });
        assert first || second;
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
