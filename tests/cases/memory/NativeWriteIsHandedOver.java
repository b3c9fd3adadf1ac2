// mode: check
// expect: ok
// A volatile flag covers what native code has written, in a program that races elsewhere.
import java.util.zip.CRC32;
import java.util.zip.Inflater;

public class NativeWriteIsHandedOver {
    static volatile boolean ready;
    static int racy;

    public static void main(String[] args) throws Exception {
        byte[] packed = {99, 100, 2, 0}; // the bytes 1 and 2
        Inflater inflater = new Inflater(true);
        inflater.setInput(packed);
        byte[] data = new byte[2];
        both(() -> { racy = 1; inflater.inflate(data); ready = true; }, () -> {
            racy = 2;
            if (!ready) return;
            new CRC32().update(data);
            assert data[1] == 2;
        });
    }

    static void both(Task theirs, Task mine) throws Exception {
        Thread other = new Thread(() -> {
            try {
                theirs.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        other.start();
        mine.run();
        other.join();
    }

    interface Task {
        void run() throws Exception;
    }
}
