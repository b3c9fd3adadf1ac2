// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Both locks are made during the search, by one thread at one site, and are still different locks.
public class LocksetOfLocksFromOneSite {
    static int x;

    static Object newLock() {
        return new Object();
    }

    public static void main(String[] args) {
        new Thread(() -> {
            Object mine = newLock();
            Object theirs = newLock();
            new Thread(() -> {
                synchronized (theirs) {
                    assert x == 0;
                }
            }).start();
            synchronized (mine) {
                x = 1;
                x = 0;
            }
        }).start();
    }
}
