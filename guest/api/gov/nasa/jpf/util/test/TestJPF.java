package gov.nasa.jpf.util.test;

import cupper.api.Hooks;
import gov.nasa.jpf.util.TypeRef;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;

/**
 * The base of JUnit tests that check themselves: {@code if (verifyNoPropertyViolation()) { ... }}.
 *
 * <p>On an ordinary JVM each verify method has cupper check the method that called it, fails on any other verdict than
 * the one it names, and gives false. Inside that search it gives true, so the body runs there. The arguments are
 * settings, as {@code "+key=value"}.
 */
public abstract class TestJPF extends Assertions {
    private static final String UNCAUGHT = "gov.nasa.jpf.vm.NoUncaughtExceptionsProperty";
    private static final String DEADLOCK = "gov.nasa.jpf.vm.NotDeadlockedProperty";
    private static final String RACE = "gov.nasa.jpf.listener.PreciseRaceDetector";

    protected TestJPF() {}

    public static boolean isJPFRun() {
        return Hooks.active();
    }

    public static boolean isJUnitRun() {
        return !isJPFRun();
    }

    /** For a main method: runs the named test methods of the calling class, or all that have a Test annotation. */
    protected static void runTestsOfThisClass(String[] names) {
        try {
            Class<?> test = Class.forName(caller().getClassName(), true, ClassLoader.getSystemClassLoader());
            for (Method method : test.getMethods()) {
                if (names.length == 0 ? isTest(method) : Arrays.asList(names).contains(method.getName())) {
                    method.invoke(test.getDeclaredConstructor().newInstance());
                }
            }
        } catch (ReflectiveOperationException failure) {
            throw new AssertionError(failure.getCause() == null ? failure : failure.getCause());
        }
    }

    protected boolean verifyNoPropertyViolation(String... settings) {
        if (isInsideSearch(settings.length == 0)) {
            return true;
        }
        Search search = search(settings);
        boolean reachedOwnBound = search.errors.isEmpty() && search.stoppedAsAsked();
        require(search.exitCode == 0 || reachedOwnBound, "no error", search);
        return false;
    }

    protected boolean verifyAssertionError(String... settings) {
        return verifyUnhandledExceptionDetails("java.lang.AssertionError", null, settings);
    }

    protected boolean verifyAssertionErrorDetails(String details, String... settings) {
        return verifyUnhandledExceptionDetails("java.lang.AssertionError", details, settings);
    }

    protected boolean verifyUnhandledException(String className, String... settings) {
        return verifyUnhandledExceptionDetails(className, null, settings);
    }

    /** The exception's message must end with the details. */
    protected boolean verifyUnhandledExceptionDetails(String className, String details, String... settings) {
        if (isInsideSearch(false)) {
            return true;
        }
        Search search = search(settings);
        boolean found = false;
        for (Map<String, String> error : search.errors) {
            found |= className.equals(error.get("exception"))
                    && (details == null || error.getOrDefault("message", "").endsWith(details));
        }
        require(found, details == null ? className : className + ": " + details, search);
        return false;
    }

    protected boolean verifyDeadlock(String... settings) {
        return verifyPropertyViolation(new TypeRef(DEADLOCK), settings);
    }

    protected boolean verifyPropertyViolation(TypeRef property, String... settings) {
        if (isInsideSearch(false)) {
            return true;
        }
        Search search = search(settings);
        boolean found = false;
        for (Map<String, String> error : search.errors) {
            found |= property.toString().equals(propertyOf(error));
        }
        require(found, property.toString(), search);
        return false;
    }

    /** cupper has no exception classes of its own, so this expects it to refuse the settings. */
    protected boolean verifyJPFException(TypeRef exception, String... settings) {
        if (isInsideSearch(false)) {
            return true;
        }
        Search search = search(settings);
        require(search.wasRefused(), "the settings to be refused", search);
        return false;
    }

    /** When cupper runs the tests itself, nothing is there to apply settings or to expect an error. */
    private static boolean isInsideSearch(boolean isPlain) {
        if (isJPFRun() && !isPlain && Hooks.setting("target.test_method") == null) {
            Hooks.unsupported("a TestJPF test with settings or an expected error; run it with JUnit on java");
        }
        return isJPFRun();
    }

    private static boolean isTest(Method method) {
        return Arrays.stream(method.getAnnotations()).anyMatch(a -> a.annotationType().getName().endsWith(".Test"));
    }

    private static StackTraceElement caller() {
        StackTraceElement[] frames = new Throwable().getStackTrace();
        int depth = 0;
        while (frames[depth].getClassName().equals(TestJPF.class.getName())) {
            depth++;
        }
        return frames[depth];
    }

    private Search search(String[] settings) {
        Search search = new Search(getClass().getName(), caller().getMethodName(), settings);
        System.out.print(search.report);
        return search;
    }

    private static String propertyOf(Map<String, String> error) {
        switch (error.get("kind")) {
        case "exception":
            return UNCAUGHT;
        case "deadlock":
            return DEADLOCK;
        case "race":
            return RACE;
        default:
            return error.get("property");
        }
    }

    private static void require(boolean holds, String expected, Search search) {
        if (!holds) {
            fail("expected " + expected + ", but cupper exited with " + search.exitCode + ":\n" + search.report);
        }
    }
}
