// mode: check
// jars: junit4.jar hamcrest.jar
// expect: exception org.junit.runners.model.TestTimedOutException
// The timer starts with the test's thread, which may then be held up.
import org.junit.Test;

public class TimedTestIsHeldUp {
    @Test(timeout = 100)
    public void sleeps() throws Exception {
        Thread.sleep(70);
    }
}
