// mode: check
// expect: incomplete native code's use of an array races with a write
// It reads the whole array in one go, so the search cannot try the old value.
import java.util.zip.CRC32;

public class NativeReadMayBeStale {
    static boolean ready;

    public static void main(String[] args) throws Exception {
        byte[] data = new byte[2];
        both(() -> { data[1] = 42; ready = true; }, () -> {
            if (ready) new CRC32().update(data);
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
