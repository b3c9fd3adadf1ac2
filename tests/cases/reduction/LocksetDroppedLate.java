// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Twenty accesses under the lock do not make the field protected: the last pair is made without it.
public class LocksetDroppedLate {
    static final Object lock = new Object();
    static int x;

    public static void main(String[] args) {
        new Thread(() -> {
            synchronized (lock) {
                assert x == 0;
            }
        }).start();
        synchronized (lock) {
            for (int i = 0; i < 10; i++) {
                x = 1;
                x = 0;
            }
        }
        x = 1;
        x = 0;
    }
}
