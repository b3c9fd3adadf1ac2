// mode: check
// expect: ok
// Unlike plain ones, they never go back.
import java.util.concurrent.atomic.AtomicInteger;

public class OpaqueReadsAreCoherent {
    static final AtomicInteger x = new AtomicInteger();

    public static void main(String[] args) throws Exception {
        both(() -> { x.setOpaque(1); x.setOpaque(2); }, () -> { assert x.getOpaque() <= x.getOpaque(); });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
