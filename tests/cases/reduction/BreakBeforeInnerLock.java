// mode: check
// grade: basic
// expect: deadlock
// The only field is used under both locks, so the deadlock needs a switch just before the inner acquisition.
public class BreakBeforeInnerLock {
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
        synchronized (second) {
            synchronized (first) {
                entries++;
            }
        }
    }
}
