// mode: check
// jars: testng.jar jcommander.jar
// expect: exception java.lang.IllegalStateException
import org.testng.asserts.SoftAssert;

/** TestNG's own books are quiet, but an assertion object is the test's, and this one is not safe to share. */
public class SharedSoftAssert {
    public static void main(String[] arguments) throws InterruptedException {
        SoftAssert soft = new SoftAssert();
        Thread other = new Thread(() -> soft.fail("one"));
        other.start();
        soft.fail("two");
        other.join();
        String report = "";
        try {
            soft.assertAll();
        } catch (AssertionError collected) {
            report = collected.getMessage();
        }
        if (!report.contains("one") || !report.contains("two")) {
            throw new IllegalStateException("a failure was lost");
        }
    }
}
