package cupper.jcstress;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Reflective calls that throw just what the test's own code threw, checked or not. */
final class Calls {
    private Calls() {}

    static void invoke(Method method, Object receiver, Object[] arguments) {
        try {
            method.invoke(receiver, arguments);
        } catch (ReflectiveOperationException failure) {
            throw Calls.<RuntimeException>rethrow(failure);
        }
    }

    /** Null for null. */
    static Object make(Constructor<?> constructor) {
        try {
            return constructor == null ? null : constructor.newInstance();
        } catch (ReflectiveOperationException failure) {
            throw Calls.<RuntimeException>rethrow(failure);
        }
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> T rethrow(ReflectiveOperationException failure) throws T {
        throw (T) (failure instanceof InvocationTargetException ? failure.getCause() : failure);
    }
}
