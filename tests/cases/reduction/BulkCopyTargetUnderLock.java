// mode: check
// grade: basic
// expect: ok
// The twin of BulkCopyTargetIsTorn. The copy and the reads hold one lock.
public class BulkCopyTargetUnderLock {
    static final int[] cells = new int[3];

    static synchronized void fill() {
        System.arraycopy(new int[] {1, 1, 1}, 0, cells, 0, 3);
    }

    static synchronized void inspect() {
        assert cells[1] == 0 || cells[0] + cells[2] == 2;
    }

    public static void main(String[] args) {
        new Thread(() -> fill()).start();
        inspect();
    }
}
