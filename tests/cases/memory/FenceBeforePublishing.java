// mode: check
// expect: ok
// It needs none to follow the reference that it has read.
import java.lang.invoke.VarHandle;

public class FenceBeforePublishing {
    static class Box {
        int value = 42;
    }

    static Box shared;

    public static void main(String[] args) throws Exception {
        both(() -> { Box box = new Box(); VarHandle.storeStoreFence(); shared = box; }, () -> {
            Box box = shared;
            assert box == null || box.value == 42;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
