// mode: check
// grade: basic
// expect: ok
// The twin of BulkCloneIsTorn. The clone and the writes hold one lock.
public class BulkCloneUnderLock {
    static final int[] cells = new int[3];

    static synchronized void fill() {
        cells[0] = 1;
        cells[2] = 1;
        cells[1] = 1;
    }

    static synchronized int[] snapshot() {
        return cells.clone();
    }

    public static void main(String[] args) {
        new Thread(() -> fill()).start();
        int[] copy = snapshot();
        assert copy[1] == 0 || copy[0] + copy[2] == 2;
    }
}
