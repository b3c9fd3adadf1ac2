// mode: check
// expect: ok
// A full fence on one side matches volatile accesses on the other.
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;

public class FenceAgainstVolatiles {
    static final AtomicInteger x = new AtomicInteger(), y = new AtomicInteger();
    static int first, second;

    public static void main(String[] args) throws Exception {
        both(() -> { x.lazySet(1); VarHandle.fullFence(); first = y.getOpaque(); }, () -> { y.set(1); second = x.get(); });
        assert first + second > 0;
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
