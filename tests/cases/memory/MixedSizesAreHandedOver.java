// mode: check
// expect: ok
// Accesses of different sizes that are in order need no stale values.
import java.nio.ByteBuffer;

public class MixedSizesAreHandedOver {
    static volatile boolean ready;
    static int racy;

    public static void main(String[] args) throws Exception {
        ByteBuffer buffer = ByteBuffer.allocate(8);
        both(() -> { racy = 1; buffer.putLong(0, 1); buffer.putInt(4, 42); ready = true; }, () -> {
            racy = 2;
            assert !ready || (buffer.getLong(0) == 42 && buffer.get(7) == 42);
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
