// mode: check
// expect: incomplete an access races with a write of another size
// The byte could miss the long.
import java.nio.ByteBuffer;

public class NarrowReadOfWideWrite {
    static boolean ready;

    public static void main(String[] args) throws Exception {
        ByteBuffer buffer = ByteBuffer.allocate(8);
        both(() -> { buffer.putLong(0, 42); ready = true; }, () -> {
            assert !ready || buffer.get(7) == 42;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
