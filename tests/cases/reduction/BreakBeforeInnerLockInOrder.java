// mode: check
// grade: basic
// expect: ok
// The twin of BreakBeforeInnerLock. Both threads take the locks in one order.
public class BreakBeforeInnerLockInOrder {
    static int entries;

    public static void main(String[] args) {
        Object first = new Object(), second = new Object();
        new Thread(() -> {
            synchronized (first) {
                synchronized (second) {
                    entries++;
                }
            }
        }).start();
        synchronized (first) {
            synchronized (second) {
                entries++;
            }
        }
    }
}
