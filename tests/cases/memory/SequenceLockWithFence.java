// mode: check
// expect: ok
// An acquire fence holds them up.
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;

public class SequenceLockWithFence {
    static final AtomicInteger version = new AtomicInteger();
    static int x, y;

    public static void main(String[] args) throws Exception {
        both(() -> { version.incrementAndGet(); x = y = 1; version.incrementAndGet(); }, () -> {
            int before = version.get(), first = x, second = y;
            VarHandle.acquireFence();
            assert before % 2 == 1 || version.get() != before || first == second;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
