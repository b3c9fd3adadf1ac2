// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The reader can find the middle cell written and an outer one not, if arraycopy writes cell by cell.
public class BulkCopyTargetIsTorn {
    static final int[] cells = new int[3];

    static void fill() {
        System.arraycopy(new int[] {1, 1, 1}, 0, cells, 0, 3);
    }

    static void inspect() {
        assert cells[1] == 0 || cells[0] + cells[2] == 2;
    }

    public static void main(String[] args) {
        new Thread(() -> fill()).start();
        inspect();
    }
}
