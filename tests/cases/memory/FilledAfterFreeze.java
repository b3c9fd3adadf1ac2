// mode: check
// expect: exception java.lang.AssertionError
// prints: to mend: `shared` is not volatile
// A final field does not cover what is added after the constructor.
import java.util.HashMap;
import java.util.Map;

public class FilledAfterFreeze {
    static class Holder {
        final Map<String, String> map = new HashMap<>();
    }

    static Holder shared;

    public static void main(String[] args) throws Exception {
        both(() -> { Holder made = new Holder(); made.map.put("a", "b"); shared = made; }, () -> {
            Holder seen = shared;
            assert seen == null || seen.map.size() == 1;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
