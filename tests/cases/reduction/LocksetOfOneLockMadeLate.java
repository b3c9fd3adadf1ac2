// mode: check
// grade: basic
// expect: ok
// The twin of LocksetOfLocksFromOneSite. The lock is made during the search, and both threads use it.
public class LocksetOfOneLockMadeLate {
    static int x;

    static Object newLock() {
        return new Object();
    }

    public static void main(String[] args) {
        new Thread(() -> {
            Object mine = newLock();
            Object theirs = mine;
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
