package cupper.junit;

import org.testng.IConfigurationListener;
import org.testng.ITestContext;
import org.testng.ITestListener;
import org.testng.ITestNGMethod;
import org.testng.ITestResult;
import org.testng.SkipException;
import org.testng.TestNGException;
import org.testng.annotations.Test;

/** Passes TestNG's results on. What a test has thrown is a failure, even if TestNG retries, skips or forgives it. */
final class TestNgRelay implements ITestListener, IConfigurationListener {
    private final Observer observer;
    private TestNgPlan.Entry selected;
    private String selectedName;
    private boolean isRow;
    private boolean isHeardOf;
    private Throwable setUpFailure;

    TestNgRelay(Observer observer) {
        this.observer = observer;
    }

    /** Of the other tests, on which it depends, only failures are passed on. */
    void select(TestNgPlan.Entry test, String name, boolean isOneRow) {
        selected = test;
        selectedName = name;
        isRow = isOneRow;
    }

    String selectedName() {
        return selected.name();
    }

    boolean missesItsRow() {
        return isRow && !isHeardOf;
    }

    /** A pool of threads runs copies of a method. */
    private boolean isShown(ITestResult result) {
        return selected == null || result.getMethod().getConstructorOrMethod().getMethod()
                .equals(selected.method().getConstructorOrMethod().getMethod());
    }

    private String nameOf(ITestResult result) {
        ITestNGMethod method = result.getMethod();
        return selected != null && isShown(result) ? selectedName
                : Main.testName(method.getTestClass().getRealClass().getName(), method.getMethodName());
    }

    /** A provider that fails gives a result for whichever row is asked for, but with no arguments. */
    @Override
    public void onTestStart(ITestResult result) {
        if (isShown(result) && (!isRow || result.getParameters().length > 0)) {
            observer.started(nameOf(result));
        }
    }

    @Override
    public void onTestSuccess(ITestResult result) {
        Test test = result.getMethod().getConstructorOrMethod().getMethod().getAnnotation(Test.class);
        if (test == null) {
            Class<?> type = result.getMethod().getRealClass();
            test = type.getAnnotation(Test.class);
        }
        if (result.getThrowable() != null && (test == null || test.expectedExceptions().length == 0)) {
            onTestFailure(result);
        } else if (hears(result)) {
            observer.passed(nameOf(result));
        }
    }

    private boolean hears(ITestResult result) {
        if (isRow && !isHeardOf && isShown(result)) {
            isHeardOf = true;
        }
        return isShown(result);
    }

    @Override
    public void onTestFailure(ITestResult result) {
        hears(result);
        Throwable failure = result.getThrowable();
        if (failure instanceof TestNGException && String.valueOf(failure.getMessage()).contains("is required by")) {
            observer.missed(nameOf(result), "it needs a parameter from testng.xml; give it with -Dname=value");
            return;
        }
        observer.failed(nameOf(result), failure == null ? new AssertionError("the test failed") : failure);
    }

    @Override
    public void onTestFailedButWithinSuccessPercentage(ITestResult result) {
        onTestFailure(result);
    }

    @Override
    public void onTestSkipped(ITestResult result) {
        Throwable cause = unwrapped(result.getThrowable());
        boolean isDependent = cause != null && cause.getClass() == Throwable.class
                && String.valueOf(cause.getMessage()).contains("depends on");
        if (cause != null && cause != setUpFailure && !isDependent && !asksToSkip(cause)) {
            onTestFailure(result);
        } else if (hears(result)) {
            observer.skipped(nameOf(result), isDependent ? "a test that it depends on did not pass"
                    : cause == null || cause == setUpFailure ? "its set-up did not pass" : String.valueOf(cause.getMessage()));
        }
    }

    /** TestNG wraps what a data provider has thrown. */
    private static Throwable unwrapped(Throwable thrown) {
        boolean isWrapper = thrown != null && thrown.getClass() == RuntimeException.class && thrown.getCause() != null
                && thrown.getStackTrace().length > 0 && thrown.getStackTrace()[0].getClassName().startsWith("org.testng.");
        return isWrapper ? thrown.getCause() : thrown;
    }

    private static boolean asksToSkip(Throwable cause) {
        return cause instanceof SkipException skip && skip.isSkip();
    }

    @Override
    public void onConfigurationFailure(ITestResult result) {
        if (!asksToSkip(result.getThrowable()) && !tearsDownNoRow(result.getMethod())) {
            setUpFailure = result.getThrowable();
            onTestFailure(result);
        }
    }

    /** Past the last row there is no test to blame, and the rows have each had this tear-down. */
    private boolean tearsDownNoRow(ITestNGMethod method) {
        return missesItsRow() && !selectedName.endsWith("[0]") && (method.isAfterClassConfiguration()
                || method.isAfterGroupsConfiguration() || method.isAfterTestConfiguration()
                || method.isAfterSuiteConfiguration());
    }

    @Override
    public void onConfigurationSuccess(ITestResult result) {}

    @Override
    public void onConfigurationSkip(ITestResult result) {}

    @Override
    public void onStart(ITestContext context) {}

    @Override
    public void onFinish(ITestContext context) {}
}
