// mode: check
// expect: exception java.lang.AssertionError
// The first path hangs, and a later one fails.
public class ExceptionComesBeforeHang {
    static volatile int stage;

    public static void main(String[] args) throws Exception {
        new Thread(() -> stage = 1).start();
        assert stage == 0;
        while (stage < 2) {
            Thread.yield();
        }
    }
}
