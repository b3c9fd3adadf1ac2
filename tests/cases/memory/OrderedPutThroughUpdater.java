// mode: check
// expect: exception java.lang.AssertionError
// prints: the write of `x` is release, not volatile
// The mode of a field updater's lazySet is found through Unsafe's own frames.
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

public class OrderedPutThroughUpdater {
    static final AtomicIntegerFieldUpdater<OrderedPutThroughUpdater> X =
            AtomicIntegerFieldUpdater.newUpdater(OrderedPutThroughUpdater.class, "x");
    volatile int x, y;
    static int first, second;

    public static void main(String[] args) throws Exception {
        var it = new OrderedPutThroughUpdater();
        both(() -> { X.lazySet(it, 1); first = it.y; }, () -> { it.y = 1; second = it.x; });
        assert first + second > 0;
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
