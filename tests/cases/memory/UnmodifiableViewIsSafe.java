// mode: check
// expect: ok
// The final fields of the JDK's thread-safe classes guarantee as much as any.
import java.util.ArrayList;
import java.util.List;

public class UnmodifiableViewIsSafe {
    static List<String> shared;

    public static void main(String[] args) throws Exception {
        both(() -> {
            List<String> list = new ArrayList<>();
            list.add("a");
            shared = java.util.Collections.unmodifiableList(list);
        }, () -> {
            List<String> seen = shared;
            assert seen == null || seen.size() == 1;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
