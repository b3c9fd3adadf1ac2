// mode: check
// jars: junit4.jar hamcrest.jar
// expect: exception java.lang.NullPointerException
// No `new` made it.
import org.junit.Test;

public class UnplannedByMachine {
    @Test
    public void test() throws Exception {
        Thread worker = new Thread(() -> {
            ((Object) null).hashCode();
        });
        worker.setUncaughtExceptionHandler((thread, failure) -> {});
        worker.start();
        worker.join();
    }
}
