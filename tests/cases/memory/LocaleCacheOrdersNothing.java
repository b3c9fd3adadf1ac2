// mode: check
// expect: exception java.lang.AssertionError
// Whoever asks first fills the cache, and that need not be the writer.
import java.util.Locale;

public class LocaleCacheOrdersNothing {
    static int data;
    static boolean ready;

    public static void main(String[] args) throws Exception {
        both(() -> { data = 1; Locale.getDefault(Locale.Category.DISPLAY); ready = true; }, () -> {
            boolean seen = ready;
            Locale.getDefault(Locale.Category.DISPLAY);
            assert !seen || data == 1;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
