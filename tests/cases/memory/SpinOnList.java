// mode: check
// expect: hang
// prints: ArrayList is not thread-safe
// It may do so through calls too.
import java.util.ArrayList;
import java.util.List;

public class SpinOnList {
    static final List<String> work = new ArrayList<>();

    public static void main(String[] args) throws Exception {
        both(() -> work.add("a"), () -> { while (work.isEmpty()) continue; });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
