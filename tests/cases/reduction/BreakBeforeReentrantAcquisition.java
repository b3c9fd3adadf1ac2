// mode: check
// grade: basic
// expect: ok
// The twin of BreakBeforeSecondAcquisition. An outer hold makes both acquisitions reentrant.
public class BreakBeforeReentrantAcquisition {
    static int x;

    static synchronized void set(int value) {
        x = value;
    }

    static synchronized void pulse() {
        set(1);
        set(0);
    }

    static synchronized int get() {
        return x;
    }

    public static void main(String[] args) {
        new Thread(() -> {
            assert get() == 0;
        }).start();
        pulse();
    }
}
