// mode: check
// expect: exception java.lang.AssertionError
// The reader needs a fence too.
import java.lang.invoke.VarHandle;

public class ReleaseFenceAlone {
    static int data;
    static boolean ready;

    public static void main(String[] args) throws Exception {
        both(() -> { data = 42; VarHandle.releaseFence(); ready = true; }, () -> { assert !ready || data == 42; });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
