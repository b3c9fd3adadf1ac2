package cupper.junit;

import cupper.api.Hooks;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** The main class for a target that is tests. Its arguments are Launch.test, and then the classes. */
final class Main {
    private Main() {}

    public static void main(String[] arguments) throws ClassNotFoundException {
        String selection = arguments[0];
        int status = 0;
        if (selection.startsWith("=")) {
            Class<?> owner = load(arguments[1]);
            for (Framework framework : junitVersions()) {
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
        Census census = visit(arguments, method, (framework, owner, seen) -> list(framework, owner, method, seen),
                (name, failure) -> Host.note("unsearched", name, "", "its tests cannot be listed: " + describe(failure)));
        census.missed().forEach((name, reason) -> Host.note("unsearched", name, "", reason));
        Host.note("listed", "", "", "");
    }

    private static void list(Framework framework, Class<?> owner, String method, Census census) {
        int choices = Host.choicesMade(method.isEmpty());
        framework.list(owner, method, census);
        if (Host.choicesMade(method.isEmpty()) != choices) {
            Host.note("varies", owner.getName(), "", "");
        }
    }

    private static int runAll(String[] arguments, String method) throws ClassNotFoundException {
        Tally tally = new Tally();
        Census census = visit(arguments, method,
                (framework, owner, seen) -> framework.runAll(owner, method, seen, tally), tally::failed);
        census.missed().forEach(tally::missed);
        return tally.conclude();
    }

    private interface Visitor {
        void visit(Framework framework, Class<?> owner, Census census);
    }

    /** Shows each class of the target to each framework. */
    private static Census visit(String[] arguments, String method, Visitor visitor,
            BiConsumer<String, Throwable> onFailure) throws ClassNotFoundException {
        List<Framework> frameworks = frameworks();
        frameworks.removeIf(framework -> method.startsWith(Selection.UNIQUE_ID) && !(framework instanceof JUnit5));
        Census census = new Census();
        if (has("org.testng.TestNG")) {
            TestNgSuite.gather(List.of(arguments).subList(1, arguments.length), census);
        }
        List<String> names = new ArrayList<>(List.of(arguments).subList(1, arguments.length));
        Set<String> known = new HashSet<>(names);
        List<Class<?>> visited = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            try {
                Class<?> owner = load(names.get(i));
                // An inner class's tests are found through its outer class, unless it was asked for alone. A runner
                // may have found those of a static one too.
                boolean isAdded = i >= arguments.length - 1;
                if (names.size() == 1 || !isInner(owner) && !(isAdded && census.hasFound(owner))) {
                    frameworks.forEach(framework -> visitor.visit(framework, owner, census));
                }
                visited.add(owner);
                for (Class<?> member : method.isEmpty() ? owner.getDeclaredClasses() : new Class<?>[0]) {
                    if (known.add(member.getName())) {
                        names.add(member.getName());
                    }
                }
            } catch (LinkageError | RuntimeException failure) {
                onFailure.accept(names.get(i), failure);
            }
        }
        for (Class<?> owner : visited) {
            try {
                census.examine(owner, method);
            } catch (LinkageError failure) {
                onFailure.accept(owner.getName(), failure);
            }
        }
        return census;
    }

    static boolean isInner(Class<?> type) {
        return type.getEnclosingClass() != null && !Modifier.isStatic(type.getModifiers());
    }

    private static String describe(Throwable failure) {
        return failure.getCause() == null ? failure.toString() : failure + ": " + describe(failure.getCause());
    }

    static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, ClassLoader.getSystemClassLoader());
    }

    static boolean has(String name) {
        try {
            load(name);
            return true;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }

    private static List<Framework> frameworks() {
        List<Framework> frameworks = junitVersions();
        if (has("org.testng.TestNG")) {
            frameworks.add(new TestNg());
        }
        return frameworks;
    }

    private static List<Framework> junitVersions() {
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
