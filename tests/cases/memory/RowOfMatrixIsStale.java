// mode: check
// expect: exception java.lang.AssertionError
// Nor does a link that the machine has written.
public class RowOfMatrixIsStale {
    static class Holder {
        final int[][] rows = new int[2][2];
    }

    static Holder shared;

    public static void main(String[] args) throws Exception {
        both(() -> { Holder made = new Holder(); made.rows[1][1] = 1; shared = made; }, () -> {
            Holder seen = shared;
            assert seen == null || seen.rows[1][1] == 1;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
