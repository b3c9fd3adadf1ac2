package cupper.junit;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;

/** JUnit 4, and through it JUnit 3. A test's id is its place among the leaves of its class's description. */
final class JUnit4 implements Framework {
    private static final String PREFIX = "junit4:";

    @Override
    public void list(Class<?> owner, String method, Census census) {
        if (!isTestClass(owner)) {
            return;
        }
        List<Description> leaves = leaves(Request.aClass(owner).getRunner());
        count(owner, leaves, census);
        for (int i = 0; i < leaves.size(); i++) {
            if (matches(leaves.get(i), method)) {
                Host.note("test", owner.getName(), PREFIX + i, nameOf(leaves.get(i)));
            }
        }
    }

    @Override
    public void runAll(Class<?> owner, String method, Census census, Observer observer) {
        if (!isTestClass(owner)) {
            return;
        }
        Runner runner = Request.aClass(owner).getRunner();
        List<Description> wanted = leaves(runner);
        count(owner, wanted, census);
        wanted.removeIf(leaf -> !matches(leaf, method));
        run(runner, wanted, observer);
    }

    @Override
    public void runOne(Class<?> owner, String id, Observer observer) {
        if (id.startsWith(PREFIX)) {
            Runner runner = Request.aClass(owner).getRunner();
            try {
                run(runner, List.of(leaves(runner).get(Integer.parseInt(id.substring(PREFIX.length())))), observer);
            } catch (IndexOutOfBoundsException failure) {
                // The number of parameters may be a choice, and then some paths do not have this test.
                if (Integer.parseInt(id.substring(PREFIX.length())) < leaves(runner).size()) {
                    throw failure;
                }
            }
        }
    }

    private static boolean isTestClass(Class<?> owner) {
        if (owner.isAnnotationPresent(RunWith.class)) {
            return !Modifier.isAbstract(owner.getModifiers());
        }
        for (Class<?> type = owner; type != null && type != Object.class; type = type.getSuperclass()) {
            boolean hasTests = type.getName().equals("junit.framework.TestCase");
            for (Method method : type.getDeclaredMethods()) {
                hasTests |= method.isAnnotationPresent(Test.class);
                hasTests |= method.getName().equals("suite") && method.getReturnType().getName().startsWith("junit.");
            }
            if (hasTests) {
                return !Modifier.isAbstract(owner.getModifiers());
            }
        }
        return false;
    }

    private static boolean matches(Description leaf, String method) {
        String name = leaf.getMethodName();
        return method.isEmpty() || standsForClass(leaf) || name.equals(method) || name.startsWith(method + "[");
    }

    private static List<Description> leaves(Runner runner) {
        List<Description> leaves = new ArrayList<>();
        addLeaves(runner.getDescription(), leaves);
        return leaves;
    }

    private static void addLeaves(Description node, List<Description> leaves) {
        if (node.isTest()) {
            leaves.add(node);
        }
        for (Description child : node.getChildren()) {
            addLeaves(child, leaves);
        }
    }

    private static String nameOf(Description test) {
        return Main.testName(test.getClassName(), test.getMethodName() == null ? "" : test.getMethodName());
    }

    private static void run(Runner runner, List<Description> wanted, Observer observer) {
        if (wanted.isEmpty()) {
            return;
        }
        try {
            new Among(wanted).apply(runner);
        } catch (NoTestsRemainException none) {
            return;
        }
        RunNotifier notifier = new RunNotifier();
        notifier.addListener(new Relay(observer));
        runner.run(notifier);
    }

    /** A runner that is not JUnit's own may give its tests any titles. */
    private static void count(Class<?> owner, List<Description> leaves, Census census) {
        RunWith runner = owner.getAnnotation(RunWith.class);
        if (runner != null && !runner.value().getName().startsWith("org.junit.")) {
            census.foundWhole(owner.getName());
        }
        census.foundClass(owner.getName());
        for (Description leaf : leaves) {
            if (standsForClass(leaf)) {
                census.foundWhole(leaf.getClassName());
            } else {
                census.found(leaf.getClassName(), leaf.getMethodName());
            }
        }
    }

    /** A class that JUnit rejects or ignores is one leaf, which stands for all its methods. */
    private static boolean standsForClass(Description leaf) {
        return leaf.getMethodName() == null || leaf.getMethodName().equals("initializationError");
    }

    private static final class Among extends Filter {
        private final List<Description> wanted;

        Among(List<Description> wanted) {
            this.wanted = wanted;
        }

        @Override
        public boolean shouldRun(Description node) {
            boolean any = wanted.contains(node);
            for (Description child : node.getChildren()) {
                any |= shouldRun(child);
            }
            return any;
        }

        @Override
        public String describe() {
            return "the selected tests";
        }
    }

    @RunListener.ThreadSafe
    private static final class Relay extends RunListener {
        private final Observer observer;
        private boolean passes;

        Relay(Observer observer) {
            this.observer = observer;
        }

        @Override
        public void testStarted(Description test) {
            passes = true;
            observer.started(nameOf(test));
        }

        @Override
        public void testFinished(Description test) {
            if (passes) {
                observer.passed(nameOf(test));
            }
        }

        @Override
        public void testFailure(Failure failure) {
            passes = false;
            observer.failed(nameOf(failure.getDescription()), failure.getException());
        }

        @Override
        public void testAssumptionFailure(Failure failure) {
            passes = false;
            observer.skipped(nameOf(failure.getDescription()), String.valueOf(failure.getMessage()));
        }

        @Override
        public void testIgnored(Description test) {
            observer.skipped(nameOf(test), "@Ignore");
        }
    }
}
