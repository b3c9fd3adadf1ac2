package cupper.junit;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.Vector;
import junit.extensions.ActiveTestSuite;
import junit.extensions.TestDecorator;
import junit.framework.Test;
import junit.framework.TestSuite;
import org.junit.experimental.categories.Category;
import org.junit.internal.runners.JUnit38ClassRunner;
import org.junit.runner.Describable;
import org.junit.runner.Description;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.Filterable;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runners.ParentRunner;

/**
 * The tree of a JUnit 4 runner's tests. It takes tests out of the runner by their places, since JUnit's own filters
 * cannot tell two of one name apart, and do not reach into a nested JUnit 3 suite.
 */
final class Outline {
    final Description description;
    private final Outline parent;
    private final List<Outline> children = new ArrayList<>();
    private final boolean isEmptySuite;
    private final Set<Description> wantedTests = new HashSet<>();

    Outline(Runner runner) {
        this(null, runner.getDescription(), runner);
    }

    /** {@code source} is the runner or JUnit 3 test that is described, or null. */
    private Outline(Outline parent, Description description, Object source) {
        this.parent = parent;
        this.description = description;
        List<Description> parts = description.getChildren();
        TestSuite suite = unwrapped(source) instanceof TestSuite own && own.testCount() == parts.size() ? own : null;
        isEmptySuite = suite != null && parts.isEmpty() && suite.getClass() == TestSuite.class;
        // Its tests are meant to run side by side, so together they are one leaf.
        boolean isConcurrent = suite instanceof ActiveTestSuite;
        for (int i = 0; i < parts.size() && !isConcurrent; i++) {
            children.add(new Outline(this, parts.get(i), suite == null ? null : suite.testAt(i)));
        }
    }

    List<Outline> leaves() {
        List<Outline> leaves = new ArrayList<>();
        addLeaves(leaves);
        return leaves;
    }

    private void addLeaves(List<Outline> leaves) {
        if (children.isEmpty() && !isEmptySuite) {
            leaves.add(this);
        }
        for (Outline child : children) {
            child.addLeaves(leaves);
        }
    }

    /** The names of the categories of a leaf, of its class and of the suites round it, and of their supertypes. */
    Set<String> categories() {
        Set<String> names = new LinkedHashSet<>();
        Class<?> type = description.getTestClass();
        addCategories(type == null ? null : type.getAnnotation(Category.class), names);
        for (Outline node = this; node != null; node = node.parent) {
            addCategories(node.description.getAnnotation(Category.class), names);
        }
        return names;
    }

    private static void addCategories(Category annotation, Set<String> names) {
        for (Class<?> category : annotation == null ? new Class<?>[0] : annotation.value()) {
            names.add(category.getName());
            for (Class<?> supertype : Census.supertypes(category)) {
                names.add(supertype.getName());
            }
        }
    }

    void want() {
        for (Outline node = this; node != null; node = node.parent) {
            node.wantedTests.add(description);
        }
    }

    private boolean isWanted() {
        return !wantedTests.isEmpty();
    }

    /** Whether it is a test of the tree, and not wanted. A runner may also tell of tests that it never described. */
    boolean leavesOut(Description test) {
        return !wantedTests.contains(test) && leaves().stream().anyMatch(leaf -> leaf.description.equals(test));
    }

    /** Leaves only the wanted tests in what this node describes. Suites and decorators round them stay as they are. */
    void narrow(Object source) throws NoTestsRemainException {
        if (children.isEmpty()) {
            return;
        }
        Object target = unwrapped(source);
        if (target instanceof TestSuite suite) {
            narrowSuite(fieldOf(suite, TestSuite.class, Vector.class));
        } else if (target instanceof ParentRunner<?> runner && keepsPlaces(runner)) {
            runner.filter(new ByPlace());
        } else if (target instanceof Filterable filterable) {
            filterable.filter(new JUnit4.Among(wantedTests));
        }
    }

    /** A suite that the tree holds twice may have been narrowed already. */
    private void narrowSuite(Vector<?> tests) throws NoTestsRemainException {
        for (int i = tests != null && tests.size() == children.size() ? children.size() : 0; i-- > 0;) {
            if (children.get(i).isWanted()) {
                children.get(i).narrow(tests.get(i));
            } else {
                tests.remove(i);
            }
        }
    }

    /** What JUnit describes in place of a JUnit 3 runner or decorator. */
    private static Object unwrapped(Object source) {
        Object inner = null;
        if (source instanceof JUnit38ClassRunner && inherits(source, JUnit38ClassRunner.class, "getDescription")) {
            inner = fieldOf(source, JUnit38ClassRunner.class, Test.class);
        } else if (source instanceof TestDecorator decorator && !(source instanceof Describable)) {
            inner = decorator.getTest();
        }
        return inner == null ? source : unwrapped(inner);
    }

    /** Whether it shows a filter its children once each, in the order of its description. */
    private static boolean keepsPlaces(ParentRunner<?> runner) {
        return inherits(runner, ParentRunner.class, "getDescription")
                && inherits(runner, ParentRunner.class, "filter", Filter.class);
    }

    private static boolean inherits(Object object, Class<?> base, String method, Class<?>... parameters) {
        try {
            return object.getClass().getMethod(method, parameters).getDeclaringClass() == base;
        } catch (NoSuchMethodException absent) {
            return false;
        }
    }

    /** By type, since the releases of JUnit give their fields different names. Null if there is none. */
    private static <T> T fieldOf(Object object, Class<?> declarer, Class<T> type) {
        for (Field field : declarer.getDeclaredFields()) {
            try {
                if (field.getType().isAssignableFrom(type) && field.trySetAccessible()
                        && type.isInstance(field.get(object))) {
                    return type.cast(field.get(object));
                }
            } catch (IllegalAccessException impossible) {
                throw new IllegalStateException(impossible);
            }
        }
        return null;
    }

    private final class ByPlace extends Filter {
        private int place = -1;

        @Override
        public boolean shouldRun(Description child) {
            return children.get(++place).isWanted();
        }

        @Override
        public void apply(Object child) throws NoTestsRemainException {
            children.get(place).narrow(child);
        }

        @Override
        public String describe() {
            return "the selected tests";
        }
    }
}
