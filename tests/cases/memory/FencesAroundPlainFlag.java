// mode: check
// expect: ok
// A release fence and an acquire fence order plain accesses.
import java.lang.invoke.VarHandle;

public class FencesAroundPlainFlag {
    static int data;
    static boolean ready;

    public static void main(String[] args) throws Exception {
        both(() -> { data = 42; VarHandle.releaseFence(); ready = true; }, () -> {
            if (!ready) return;
            VarHandle.acquireFence();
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
