// mode: check
// expect: exception java.lang.AssertionError
// A copy writes each element, as a loop would.
import java.util.Arrays;

public class CopiedArrayIsHalfBuilt {
    static int[] shared;

    public static void main(String[] args) throws Exception {
        int[] source = {1, 2};
        both(() -> shared = Arrays.copyOf(source, 2), () -> {
            int[] seen = shared;
            assert seen == null || seen[0] == 1;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
