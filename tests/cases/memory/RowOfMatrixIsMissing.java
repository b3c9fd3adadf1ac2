// mode: check
// expect: exception java.lang.NullPointerException
// The links to the rows are writes too.
public class RowOfMatrixIsMissing {
    static int[][] shared;

    public static void main(String[] args) throws Exception {
        both(() -> shared = new int[2][2], () -> {
            int[][] seen = shared;
            assert seen == null || seen[1].length == 2;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
