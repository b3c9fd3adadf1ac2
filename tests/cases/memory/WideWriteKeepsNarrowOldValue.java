// mode: check
// expect: exception java.lang.AssertionError
// A write of another size hides no earlier value from a reader that has missed both.
import java.nio.ByteBuffer;

public class WideWriteKeepsNarrowOldValue {
    static boolean ready;

    public static void main(String[] args) throws Exception {
        ByteBuffer buffer = ByteBuffer.allocate(8);
        both(() -> { buffer.putInt(0, 1); buffer.putLong(0, -1); ready = true; }, () -> {
            assert !ready || buffer.getInt(0) != 0;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
