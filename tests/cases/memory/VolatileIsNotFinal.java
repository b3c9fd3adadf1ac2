// mode: check
// expect: exception java.lang.AssertionError
// prints: `shared` is not volatile
// A racy reader can miss a constructor's volatile write.
import java.util.concurrent.atomic.AtomicInteger;

public class VolatileIsNotFinal {
    static AtomicInteger shared;

    public static void main(String[] args) throws Exception {
        both(() -> shared = new AtomicInteger(42), () -> {
            AtomicInteger seen = shared;
            assert seen == null || seen.get() == 42;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
