package cupper.junit.bridge;

import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Says which tests {@code cupper.check=all} does not reach, so that nobody takes their passing for a check. */
public final class Omissions implements TestExecutionListener {
    private static final Set<String> REACHED = ConcurrentHashMap.newKeySet();

    /** For JUnit to call. */
    public Omissions() {}

    static void noteReached(UniqueId test) {
        REACHED.add(test.toString());
    }

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        if (Scope.IS_INSIDE_CUPPER || scopeOf(plan) != Scope.ALL) {
            return;
        }
        Set<String> groups = new TreeSet<>();
        for (TestIdentifier engine : plan.getRoots()) {
            for (TestIdentifier node : plan.getDescendants(engine)) {
                if (plan.getChildren(node).isEmpty() && !REACHED.contains(node.getUniqueId())) {
                    groups.add(plan.getParent(node).orElse(node).getLegacyReportingName());
                }
            }
        }
        if (!groups.isEmpty()) {
            System.err.println("cupper: warning: these tests run once, unchecked: " + String.join(", ", groups)
                    + ". cupper.check=all covers Jupiter's tests, from JUnit 5.9 on. `cupper check` on the command "
                    + "line takes JUnit 4 and TestNG too.");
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
