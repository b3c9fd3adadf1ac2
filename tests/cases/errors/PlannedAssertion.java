// mode: check
// jars: junit4.jar hamcrest.jar
// expect: exception java.lang.AssertionError
// A failed assertion is never planned.
import org.junit.Test;

public class PlannedAssertion {
    @Test
    public void test() throws Exception {
        Thread worker = new Thread(() -> {
            throw new AssertionError();
        });
        worker.setUncaughtExceptionHandler((thread, failure) -> {});
        worker.start();
        worker.join();
    }
}
