import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs JUnit 4 classes, and starts a line with {@code @@} for each test and each failure. */
public final class Outcomes extends RunListener {
    @Override
    public void testStarted(Description test) {
        System.out.println("\n@@ test " + test.getClassName() + "#" + test.getMethodName());
    }

    @Override
    public void testFailure(Failure failure) {
        System.out.println("\n@@ failed " + failure.getException().toString().split("\n")[0]);
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        testFailure(failure);
    }

    public static void main(String[] classes) throws ClassNotFoundException {
        JUnitCore junit = new JUnitCore();
        junit.addListener(new Outcomes());
        for (String name : classes) {
            junit.run(Class.forName(name));
        }
    }
}
