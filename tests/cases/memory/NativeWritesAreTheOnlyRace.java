// mode: check
// expect: exception java.lang.AssertionError
// No bytecode writes here, so the race must be found at the native code.
import java.util.zip.Inflater;

public class NativeWritesAreTheOnlyRace {
    static final byte[] data = new byte[1], flag = new byte[1];

    public static void main(String[] args) throws Exception {
        byte[] packed = {99, 100, 2, 0}; // the bytes 1 and 2
        Inflater inflater = new Inflater(true);
        inflater.setInput(packed);
        both(() -> { inflater.inflate(data); inflater.inflate(flag); }, () -> {
            assert flag[0] == 0 || data[0] == 1;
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
