// mode: check
// grade: basic
// expect: ok
// The twin of LocksetDroppedLate. The last pair of writes holds the lock too.
public class LocksetKept {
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
        synchronized (lock) {
            x = 1;
            x = 0;
        }
    }
}
