// mode: check
// jars: junit4.jar hamcrest.jar
// expect: exception java.lang.NumberFormatException
// The `new` is not in the test's class.
import org.junit.Test;

public class UnplannedByLibrary {
    @Test
    public void test() throws Exception {
        Thread worker = new Thread(() -> {
            Integer.parseInt("");
        });
        worker.setUncaughtExceptionHandler((thread, failure) -> {});
        worker.start();
        worker.join();
    }
}
