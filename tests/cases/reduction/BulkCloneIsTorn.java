// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The middle cell is written last, so only a clone taken cell by cell, in either direction, has it without the others.
public class BulkCloneIsTorn {
    static final int[] cells = new int[3];

    static void fill() {
        cells[0] = 1;
        cells[2] = 1;
        cells[1] = 1;
    }

    static int[] snapshot() {
        return cells.clone();
    }

    public static void main(String[] args) {
        new Thread(() -> fill()).start();
        int[] copy = snapshot();
        assert copy[1] == 0 || copy[0] + copy[2] == 2;
    }
}
