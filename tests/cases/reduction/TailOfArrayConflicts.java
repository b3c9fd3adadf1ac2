// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Far cells of an array are one location at first, and then told apart: the update at 900 is lost.
public class TailOfArrayConflicts {
    static final int[] counts = new int[1000];

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> counts[900]++);
        other.start();
        counts[900]++;
        other.join();
        assert counts[900] == 2;
    }
}
