// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Every access holds a lock, but not the same one.
public class LocksetOfDifferentLocks {
    static final Object first = new Object(), second = new Object();
    static int x;

    public static void main(String[] args) {
        new Thread(() -> {
            synchronized (second) {
                assert x == 0;
            }
        }).start();
        synchronized (first) {
            x = 1;
            x = 0;
        }
    }
}
