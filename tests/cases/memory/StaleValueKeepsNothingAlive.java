// mode: check
// expect: exception java.lang.AssertionError
// An object that only a stale value holds can be collected.
import java.lang.ref.WeakReference;

public class StaleValueKeepsNothingAlive {
    static Object held = new Object();
    static boolean ready;
    static int data;

    public static void main(String[] args) throws Exception {
        WeakReference<Object> weak = new WeakReference<>(held);
        both(() -> { data = 42; held = null; ready = true; }, () -> {
            assert !ready || data == 42 || weak.get() != null;
            System.out.print(held == null);
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
