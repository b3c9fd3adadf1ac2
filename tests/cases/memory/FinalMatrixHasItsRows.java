// mode: check
// expect: ok
// A final field covers the links to the rows.
public class FinalMatrixHasItsRows {
    static class Holder {
        final int[][][] rows = new int[2][2][2];
    }

    static Holder shared;

    public static void main(String[] args) throws Exception {
        both(() -> shared = new Holder(), () -> {
            Holder seen = shared;
            assert seen == null || seen.rows[1][1].length == 2;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
