// mode: check
// grade: basic
// expect: ok
// The twin of BulkCopySourceIsTorn. The copy and the writes hold one lock.
public class BulkCopySourceUnderLock {
    static final int[] cells = new int[3];

    static synchronized void fill() {
        cells[0] = 1;
        cells[2] = 1;
        cells[1] = 1;
    }

    static synchronized void copyTo(int[] copy) {
        System.arraycopy(cells, 0, copy, 0, 3);
    }

    public static void main(String[] args) {
        new Thread(() -> fill()).start();
        int[] copy = new int[3];
        copyTo(copy);
        assert copy[1] == 0 || copy[0] + copy[2] == 2;
    }
}
