package cupper.junit;

import cupper.api.Hooks;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** The main class for a target that is JUnit tests. Its arguments are Launch.test, and then the classes. */
final class Main {
    private Main() {}

    public static void main(String[] arguments) throws ClassNotFoundException {
        String selection = arguments[0];
        int status = 0;
        if (selection.startsWith("=")) {
            Class<?> owner = load(arguments[1]);
            for (Framework framework : frameworks()) {
                framework.runOne(owner, selection.substring(1), new OneTest(owner));
            }
        } else if (selection.startsWith("?")) {
            list(arguments, selection.substring(1));
        } else {
            status = runAll(arguments, selection);
        }
        // Build tools end the JVM after the last test, so a thread that a test leaves waiting is no deadlock.
        if (Hooks.active()) {
            Runtime.getRuntime().halt(status);
        }
        System.exit(status);
    }

    private static void list(String[] arguments, String method) throws ClassNotFoundException {
        List<Framework> frameworks = frameworks();
        for (int i = 1; i < arguments.length; i++) {
            try {
                Class<?> owner = load(arguments[i]);
                for (Framework framework : frameworks) {
                    if (stands(owner, arguments.length == 2)) {
                        framework.list(owner, method);
                    }
                }
            } catch (LinkageError | RuntimeException failure) {
                Host.note("unreadable", arguments[i], "", describe(failure));
            }
        }
    }

    private static int runAll(String[] arguments, String method) throws ClassNotFoundException {
        Tally tally = new Tally();
        List<Framework> frameworks = frameworks();
        for (int i = 1; i < arguments.length; i++) {
            try {
                Class<?> owner = load(arguments[i]);
                for (Framework framework : frameworks) {
                    if (stands(owner, arguments.length == 2)) {
                        framework.runAll(owner, method, tally);
                    }
                }
            } catch (LinkageError | RuntimeException failure) {
                tally.failed(arguments[i], failure);
            }
        }
        return tally.conclude();
    }

    /** An inner class's tests are found through its outer class, unless it was asked for alone. */
    private static boolean stands(Class<?> type, boolean isAlone) {
        boolean isInner = type.getEnclosingClass() != null && !Modifier.isStatic(type.getModifiers());
        return isAlone || !isInner;
    }

    private static String describe(Throwable failure) {
        return failure.getCause() == null ? failure.toString() : failure + ": " + describe(failure.getCause());
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, ClassLoader.getSystemClassLoader());
    }

    private static boolean has(String name) {
        try {
            load(name);
            return true;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }

    private static List<Framework> frameworks() {
        List<Framework> frameworks = new ArrayList<>();
        if (has("org.junit.runner.Request")) {
            frameworks.add(new JUnit4());
        }
        if (has("org.junit.platform.launcher.Launcher") && has("org.junit.jupiter.api.Test")) {
            frameworks.add(new JUnit5());
        }
        return frameworks;
    }

    /** The name by which reports know a test. */
    static String testName(String className, String rest) {
        return rest.isEmpty() ? className : className + "#" + rest;
    }
}
