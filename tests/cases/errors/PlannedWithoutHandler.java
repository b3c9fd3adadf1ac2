// mode: check
// jars: junit4.jar hamcrest.jar
// expect: exception java.lang.IllegalStateException
// No handler of the program's takes it.
import org.junit.Test;

public class PlannedWithoutHandler {
    @Test
    public void test() throws Exception {
        Thread worker = new Thread(() -> {
            throw new IllegalStateException();
        });
        worker.start();
        worker.join();
    }
}
