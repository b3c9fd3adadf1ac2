// mode: check
// expect: incomplete an access races with a write of another size
// The long could lack the int.
import java.nio.ByteBuffer;

public class WideReadOfNarrowWrite {
    static boolean ready;

    public static void main(String[] args) throws Exception {
        ByteBuffer buffer = ByteBuffer.allocate(8);
        both(() -> { buffer.putInt(4, 42); ready = true; }, () -> {
            assert !ready || buffer.getLong(0) == 42;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
