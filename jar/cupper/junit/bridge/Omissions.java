package cupper.junit.bridge;

import cupper.junit.CupperTest;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Says which tests should be checked and are not, so that nobody takes their passing for a check. */
public final class Omissions implements TestExecutionListener {
    private static final Set<String> REACHED = ConcurrentHashMap.newKeySet();

    /** For JUnit to call. */
    public Omissions() {}

    static void noteReached(UniqueId test) {
        REACHED.add(test.toString());
    }

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        Scope scope = Scope.IS_INSIDE_CUPPER ? Scope.NONE : scopeOf(plan);
        if (scope == Scope.NONE) {
            return;
        }
        Set<String> groups = new TreeSet<>();
        for (TestIdentifier engine : plan.getRoots()) {
            plan.getChildren(engine).forEach(group -> gather(plan, group, group, scope == Scope.ALL, groups));
        }
        if (!groups.isEmpty()) {
            System.err.println("cupper: warning: these tests run once, unchecked: " + String.join(", ", groups)
                    + ". The jar needs Jupiter's engine and a launcher of JUnit 5.9 or later, and leaves out other "
                    + "engines, and JUnit 4's tests in a suite. `cupper check` on the command line takes those, and "
                    + "TestNG's.");
        }
    }

    private static void gather(TestPlan plan, TestIdentifier node, TestIdentifier group, boolean isWanted,
            Set<String> groups) {
        if (node.getSource().orElse(null) instanceof ClassSource type) {
            group = node;
            isWanted = isWanted || AnnotationSupport.isAnnotated(type.getJavaClass(), CupperTest.class);
        }
        if (isWanted && plan.getChildren(node).isEmpty() && !REACHED.contains(node.getUniqueId())) {
            groups.add(group.getLegacyReportingName());
        }
        for (TestIdentifier child : plan.getChildren(node)) {
            gather(plan, child, group, isWanted, groups);
        }
    }

    /** Even the oldest launchers load this listener, though not {@link Takeover}. */
    private static Scope scopeOf(TestPlan plan) {
        try {
            return Scope.of(plan.getConfigurationParameters()::get);
        } catch (NoSuchMethodError old) {
            return Scope.of(key -> Optional.ofNullable(System.getProperty(key)));
        }
    }
}
