// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The field is always protected, so only a switch before the second acquisition shows the value between the sections.
public class BreakBeforeSecondAcquisition {
    static int x;

    static synchronized void set(int value) {
        x = value;
    }

    static void pulse() {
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
