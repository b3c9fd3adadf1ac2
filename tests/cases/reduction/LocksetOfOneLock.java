// mode: check
// grade: basic
// expect: ok
// The twin of LocksetOfDifferentLocks. Every access holds the same lock.
public class LocksetOfOneLock {
    static final Object first = new Object(), second = new Object();
    static int x;

    public static void main(String[] args) {
        new Thread(() -> {
            synchronized (first) {
                assert x == 0;
            }
        }).start();
        synchronized (first) {
            x = 1;
            x = 0;
        }
    }
}
