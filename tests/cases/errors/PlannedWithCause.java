// mode: check
// jars: junit4.jar hamcrest.jar
// expect: exception java.lang.IllegalStateException
// It may only wrap a failure that was not planned.
import org.junit.Test;

public class PlannedWithCause {
    @Test
    public void test() throws Exception {
        Thread worker = new Thread(() -> {
            throw new IllegalStateException(new RuntimeException());
        });
        worker.setUncaughtExceptionHandler((thread, failure) -> {});
        worker.start();
        worker.join();
    }
}
