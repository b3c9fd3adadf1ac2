package cupper.junit;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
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

/** JUnit 4, and through it JUnit 3. A class is a group, and a member is known by its place among the chosen tests. */
final class JUnit4 implements Framework {
    static final String KIND = "junit4";
    private static final String PREFIX = "junit4:";
    private static final String REJECTED = "initializationError";

    @Override
    public void list(Class<?> owner, String method, Census census) {
        if (!isTestClass(owner)) {
            return;
        }
        Outline outline = new Outline(Request.aClass(owner).getRunner());
        count(owner, outline, census);
        Selection group = new Selection(KIND, owner, method, "");
        Names names = new Names();
        int place = 0;
        for (Outline leaf : chosen(outline, method)) {
            if (!REJECTED.equals(leaf.description.getMethodName())) {
                group.noteTags(Integer.toString(place), leaf.categories());
            }
            group.note("test", Integer.toString(place++), names.next(nameOf(leaf.description)));
        }
    }

    @Override
    public void runAll(Class<?> owner, String method, Census census, Observer observer) {
        if (!isTestClass(owner)) {
            return;
        }
        Runner runner = Request.aClass(owner).getRunner();
        Outline outline = new Outline(runner);
        count(owner, outline, census);
        run(runner, outline, chosen(outline, method), observer);
    }

    @Override
    public void rehearse(String kind) {
        for (Class<?> sample : List.of(Rehearsal.Three.class, Rehearsal.Four.class)) {
            runAll(sample, "", new Census(), new Rehearsal());
        }
    }

    @Override
    public void runSelected(Selection group, Observer observer) {
        Runner runner = Request.aClass(group.owner()).getRunner();
        Outline outline = new Outline(runner);
        List<Outline> leaves = chosen(outline, group.method());
        int place = Integer.parseInt(Selection.askMember());
        // Each test's search sees every list that the class can have, so it is enough that each tells of the next.
        if (place + 1 < leaves.size()) {
            group.note("test", Integer.toString(place + 1), nameAt(leaves, place + 1));
        }
        if (place < leaves.size()) {
            // The order may not be the listing's, as when it comes from identity hashes.
            Host.note("named", "", "", nameAt(leaves, place));
            run(runner, outline, List.of(leaves.get(place)), observer);
        }
    }

    /** Naming all the tests would cost more than most searches: JUnit takes each name apart with a pattern. */
    private static String nameAt(List<Outline> leaves, int place) {
        Description test = leaves.get(place).description;
        int number = 0;
        for (Outline leaf : leaves.subList(0, place + 1)) {
            number += leaf.description.getDisplayName().equals(test.getDisplayName()) ? 1 : 0;
        }
        return Names.numbered(nameOf(test), number);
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

    private static List<Outline> chosen(Outline outline, String method) {
        List<Outline> leaves = outline.leaves();
        if (!method.isEmpty()) {
            leaves.removeIf(leaf -> leaves(leaf.description).stream().noneMatch(test -> matches(test, method)));
        }
        return leaves;
    }

    private static boolean matches(Description leaf, String method) {
        String name = leaf.getMethodName();
        return name == null || name.equals(REJECTED) || name.equals(method) || name.startsWith(method + "[");
    }

    private static List<Description> leaves(Runner runner) {
        return leaves(runner.getDescription());
    }

    private static List<Description> leaves(Description root) {
        List<Description> leaves = new ArrayList<>();
        addLeaves(root, leaves);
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
        run(runner, new Relay(observer, test -> false));
    }

    private static void run(Runner runner, Outline outline, List<Outline> wanted, Observer observer) {
        if (wanted.isEmpty()) {
            return;
        }
        wanted.forEach(Outline::want);
        try {
            outline.narrow(runner);
        } catch (NoTestsRemainException none) {
            return;
        }
        run(runner, new Relay(observer, outline::leavesOut));
    }

    private static void run(Runner runner, Relay relay) {
        RunNotifier notifier = new RunNotifier();
        notifier.addListener(relay);
        runner.run(notifier);
    }

    /** A runner that is not JUnit's own may give its tests any titles. */
    private static void count(Class<?> owner, Outline outline, Census census) {
        RunWith runner = owner.getAnnotation(RunWith.class);
        if (runner != null && !runner.value().getName().startsWith("org.junit.")) {
            census.foundWhole(owner.getName());
        }
        census.foundClass(owner.getName());
        for (Outline node : outline.leaves()) {
            for (Description leaf : leaves(node.description)) {
                if (standsForClass(leaf)) {
                    census.foundWhole(leaf.getClassName());
                } else {
                    census.found(leaf.getClassName(), leaf.getMethodName());
                }
            }
        }
    }

    /** A class that JUnit rejects or ignores is one leaf, which stands for all its methods. */
    private static boolean standsForClass(Description leaf) {
        return leaf.getMethodName() == null || leaf.getMethodName().equals(REJECTED);
    }

    static final class Among extends Filter {
        private final Collection<Description> wanted;

        Among(Collection<Description> wanted) {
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

    /** A runner that takes no filter runs the tests that were left out too. Only their failures are passed on. */
    @RunListener.ThreadSafe
    private static final class Relay extends RunListener {
        private final Observer observer;
        private final Predicate<Description> isLeftOut;
        private boolean passes;

        Relay(Observer observer, Predicate<Description> isLeftOut) {
            this.observer = observer;
            this.isLeftOut = isLeftOut;
        }

        @Override
        public void testStarted(Description test) {
            passes = true;
            if (!isLeftOut.test(test)) {
                observer.started(nameOf(test));
            }
        }

        @Override
        public void testFinished(Description test) {
            if (passes && !isLeftOut.test(test)) {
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
            skipped(failure.getDescription(), String.valueOf(failure.getMessage()));
        }

        @Override
        public void testIgnored(Description test) {
            skipped(test, "@Ignore");
        }

        private void skipped(Description test, String reason) {
            if (!isLeftOut.test(test)) {
                observer.skipped(nameOf(test), reason);
            }
        }
    }
}
