// mode: check
// expect: exception java.lang.AssertionError
// A thread that has used a field under very many locks is not excused by one that it held only before.
public class LocksetOfManyLocks {
    static final Object common = new Object();
    static final Object[] locks = new Object[200];
    static int x;

    static void flip() {
        x = 1;
        x = 0;
    }

    public static void main(String[] args) {
        for (int i = 0; i < locks.length; i++) locks[i] = new Object();
        new Thread(() -> {
            synchronized (common) {
                assert x == 0;
            }
        }).start();
        for (Object lock : locks) {
            synchronized (lock) {
                if (lock == locks[locks.length - 1]) {
                    flip();
                } else {
                    synchronized (common) {
                        flip();
                    }
                }
            }
        }
    }
}
