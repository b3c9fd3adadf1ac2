// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// A copy that begins in the near cells of an array must still learn of the far ones.
public class TailOfArrayIsCopiedTorn {
    static final int[] cells = new int[200];

    public static void main(String[] args) throws InterruptedException {
        Thread writer = new Thread(() -> {
            cells[150] = 1;
            cells[151] = 1;
        });
        writer.start();
        int[] copy = new int[cells.length];
        System.arraycopy(cells, 0, copy, 0, cells.length);
        assert copy[150] >= copy[151];
    }
}
