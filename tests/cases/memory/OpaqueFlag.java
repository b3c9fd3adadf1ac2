// mode: check
// expect: exception java.lang.AssertionError
// prints: is opaque, not volatile
// An opaque flag is seen in the end, but brings no data.
import java.util.concurrent.atomic.AtomicBoolean;

public class OpaqueFlag {
    static int data;
    static final AtomicBoolean ready = new AtomicBoolean();

    public static void main(String[] args) throws Exception {
        both(() -> { data = 42; ready.setOpaque(true); }, () -> {
            while (!ready.getOpaque()) continue;
            assert data == 42;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
