// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Only the program's first start ends the exemption: these writes precede another start, and the reader already runs.
public class PreStartOfSecondThread {
    static int x;

    public static void main(String[] args) {
        Thread reader = new Thread(() -> {
            assert x == 0;
        });
        reader.start();
        x = 1;
        x = 0;
        new Thread(() -> {}).start();
    }
}
