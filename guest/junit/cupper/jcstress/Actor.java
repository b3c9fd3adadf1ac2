package cupper.jcstress;

import java.lang.reflect.Method;

/** The thread of one {@code @Actor} method. It shares nothing with the others but the test's own objects. */
final class Actor extends Thread {
    private final Method method;
    private final Object receiver;
    private final boolean catchesExceptions;

    /** Set before the thread starts. */
    Object[] arguments;

    /** Read after the thread has ended. */
    boolean hasFailed;

    /** In JDK 17 a thread locks its group as it starts and ends, so a common one would order the actors. */
    Actor(Method method, Object receiver, boolean catchesExceptions) {
        super(new ThreadGroup(method.getName()), method.getName());
        this.method = method;
        this.receiver = receiver;
        this.catchesExceptions = catchesExceptions;
    }

    @Override
    public void run() {
        try {
            Calls.invoke(method, receiver, arguments);
        } catch (Exception failure) {
            if (!catchesExceptions) {
                throw failure;
            }
            hasFailed = true;
        }
    }
}
