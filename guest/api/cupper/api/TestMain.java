package cupper.api;

import java.lang.reflect.InvocationTargetException;

/** Runs one method of a test in the style of TestJPF inside the checker. Not for programs to call. */
public final class TestMain {
    private TestMain() {}

    /** The arguments are the class and the method. As in JPF, no set-up method runs. */
    public static void main(String[] arguments) throws Throwable {
        Class<?> test = Class.forName(arguments[0], true, ClassLoader.getSystemClassLoader());
        try {
            test.getMethod(arguments[1]).invoke(test.getDeclaredConstructor().newInstance());
        } catch (InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }
}
