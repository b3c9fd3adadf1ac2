package java.lang;

import java.io.PrintWriter;
import java.io.StringWriter;

/**
 * The bottom frame of every thread. A replay file names a call by its method's place in the class and its position in
 * the bytecode, so neither may move.
 */
final class VmThreads {
    private VmThreads() {}

    /** The methods are the machine's handles; {@code constructor} is 0 for a static entry. */
    static void runMain(Class<?> type, int constructor, int entry, String[] arguments, String[] properties) {
        try {
            for (int i = 0; i < properties.length; i += 2) {
                System.setProperty(properties[i], properties[i + 1]);
            }
            VmLinker.ensureInitialised(type);
            if (constructor == 0) {
                call(arguments, null, entry);
            } else {
                Object receiver = jdk.internal.misc.Unsafe.getUnsafe().allocateInstance(type);
                call(receiver, null, constructor);
                call(receiver, arguments, entry);
            }
        } catch (Throwable failure) {
            uncaught(failure);
        }
        end();
    }

    static void runThread(Thread thread) {
        try {
            thread.run();
        } catch (Throwable failure) {
            uncaught(failure);
        }
        end();
    }

    private static void uncaught(Throwable failure) {
        Thread thread = Thread.currentThread();
        boolean isHandled = mayExcuse() && isExcused(thread, failure);
        if (!isHandled) {
            reportUncaught(failure);
        }
        try {
            thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
        } catch (Throwable further) {
            // The specification has the JVM ignore what a handler throws.
            if (isHandled) {
                reportUncaught(further);
            }
        }
    }

    /** Whether the program stopped the thread, or has a handler of its own for it. */
    @SuppressWarnings("removal")
    private static boolean isExpected(Thread thread, Throwable failure) {
        Object handler = thread.getUncaughtExceptionHandler();
        while (handler instanceof ThreadGroup group && !overridesHandler(group)) {
            handler = group.getParent();
        }
        return handler != null || Thread.getDefaultUncaughtExceptionHandler() != null || failure instanceof ThreadDeath;
    }

    private static boolean overridesHandler(ThreadGroup group) {
        try {
            return group.getClass() != ThreadGroup.class && ThreadGroup.class
                    != group.getClass().getMethod("uncaughtException", Thread.class, Throwable.class).getDeclaringClass();
        } catch (NoSuchMethodException impossible) {
            throw new InternalError(impossible);
        }
    }

    private static void end() {
        retire(Thread.currentThread());
        if (leave(false)) {
            Shutdown.shutdown();
            leave(true);
        }
    }

    private static void retire(Thread thread) {
        try {
            exit(thread);
        } catch (Throwable ignored) {
            // As above: the thread must end all the same.
        }
        synchronized (thread) {
            markTerminated(thread);
            thread.notifyAll();
        }
    }

    static String stackTrace(Throwable failure) {
        StringWriter text = new StringWriter();
        failure.printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    static String message(Throwable failure) {
        return failure.getMessage();
    }

    private static boolean isExcused(Thread thread, Throwable failure) {
        return isAllowed(failure) || trustsHandlers() && isExpected(thread, failure)
                || isPlanned(failure) && isExpected(thread, failure);
    }

    private static native void call(Object first, Object second, int method);

    /** In an analysis, this is the error and never returns, unless the exception is allowed. */
    private static native void reportUncaught(Throwable failure);

    /** Whether any uncaught exception can be no error. */
    private static native boolean mayExcuse();

    private static native boolean isAllowed(Throwable failure);

    /** Whether an exception that reaches the program's own handler is no error, as JPF has it. */
    private static native boolean trustsHandlers();

    /** Calls the private Thread.exit. */
    private static native void exit(Thread thread);

    private static native void markTerminated(Thread thread);

    /** Ends the thread, or gives true if it is the last and must run the shutdown hooks first. */
    private static native boolean leave(boolean ranHooks);

    /** Whether the test made the exception itself, for its handler to see. */
    private static native boolean isPlanned(Throwable failure);
}
