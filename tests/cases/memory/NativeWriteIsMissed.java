// mode: check
// expect: exception java.lang.AssertionError
// What native code puts in an array is written as any other value is.
import java.util.zip.Inflater;

public class NativeWriteIsMissed {
    static boolean ready;

    public static void main(String[] args) throws Exception {
        byte[] packed = {99, 100, 2, 0}; // the bytes 1 and 2
        Inflater inflater = new Inflater(true);
        inflater.setInput(packed);
        byte[] data = new byte[2];
        both(() -> { inflater.inflate(data); ready = true; }, () -> {
            assert !ready || data[1] == 2;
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
