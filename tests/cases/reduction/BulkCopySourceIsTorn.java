// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The middle cell is written last, so only an arraycopy that reads cell by cell has it without the others.
public class BulkCopySourceIsTorn {
    static final int[] cells = new int[3];

    static void fill() {
        cells[0] = 1;
        cells[2] = 1;
        cells[1] = 1;
    }

    static void copyTo(int[] copy) {
        System.arraycopy(cells, 0, copy, 0, 3);
    }

    public static void main(String[] args) {
        new Thread(() -> fill()).start();
        int[] copy = new int[3];
        copyTo(copy);
        assert copy[1] == 0 || copy[0] + copy[2] == 2;
    }
}
