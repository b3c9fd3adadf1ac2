// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Main spins on a field that is not promoted until the writer has run, and then reads data that is written too late.
public class BackEdgeOfSpinOnPlainField {
    static boolean ready;
    static int data;

    public static void main(String[] args) {
        new Thread(() -> {
            ready = true;
            data = 1;
        }).start();
        while (!ready) {}
        assert data == 1;
    }
}
