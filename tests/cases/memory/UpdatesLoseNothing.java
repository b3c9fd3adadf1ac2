// mode: check
// expect: ok
// No write comes between an update and the value that it has read.
import java.util.concurrent.atomic.AtomicInteger;

public class UpdatesLoseNothing {
    static final AtomicInteger x = new AtomicInteger();
    static int old;

    public static void main(String[] args) throws Exception {
        both(() -> old = x.getAndAdd(1), () -> x.setOpaque(10));
        assert x.get() == (old == 0 ? 10 : 11);
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
