// mode: check
// expect: ok
// The action runs once, and in another thread.
import java.lang.ref.Cleaner;
import java.util.concurrent.CountDownLatch;

public class GcRunsCleaner {
    static final Cleaner CLEANER = Cleaner.create();

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        CountDownLatch cleaned = new CountDownLatch(1);
        CLEANER.register(new Object(), () -> {
            if (Thread.currentThread() != main) cleaned.countDown();
        });
        System.gc();
        cleaned.await();
    }
}
