// mode: check
// expect: ok
// An update passes on what the write that it has read released.
import java.util.concurrent.atomic.AtomicInteger;

public class UpdateContinuesRelease {
    static int data;
    static final AtomicInteger flag = new AtomicInteger();

    public static void main(String[] args) throws Exception {
        new Thread(() -> flag.weakCompareAndSetPlain(1, 2)).start();
        both(() -> { data = 42; flag.setRelease(1); }, () -> { assert flag.getAcquire() != 2 || data == 42; });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
