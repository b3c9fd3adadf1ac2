// mode: check
// expect: ok
// No stale read brings back what a collection has cleared.
import java.lang.ref.WeakReference;

public class CollectedObjectStaysGone {
    static Object held = new Object();

    public static void main(String[] args) throws Exception {
        WeakReference<Object> weak = new WeakReference<>(held);
        both(() -> held = null, () -> {
            System.gc();
            Object seen = held;
            assert seen == null || weak.get() == seen;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
