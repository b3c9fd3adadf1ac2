// mode: check
// expect: exception java.lang.AssertionError
// A volatile write holds back only what comes before it.
import java.lang.invoke.VarHandle;

public class PlainWriteOvertakesVolatile {
    static volatile int first, second;
    static boolean ready;

    public static void main(String[] args) throws Exception {
        both(() -> { first = 1; second = 1; ready = true; }, () -> {
            if (!ready) return;
            VarHandle.acquireFence();
            assert first == 1;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
