package cupper.junit;

import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** The JUnit Platform. A test's id is its unique id; "ID/N" is the Nth test that a template or factory makes. */
final class JUnit5 implements Framework {
    private Launcher launcher;

    private Launcher launcher() {
        if (launcher == null) {
            launcher = LauncherFactory.create();
        }
        return launcher;
    }

    /** JUnit 4 tests are run directly, and one test at a time needs no pool of threads. */
    private static LauncherDiscoveryRequestBuilder request(List<DiscoverySelector> selectors) {
        return LauncherDiscoveryRequestBuilder.request()
                .selectors(selectors)
                .filters(EngineFilter.excludeEngines("junit-vintage"))
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
    }

    private TestPlan discover(Class<?> owner, String method) {
        PostDiscoveryFilter named = test -> FilterResult.includedIf(method.isEmpty()
                || test.getSource().orElse(null) instanceof MethodSource source
                        && source.getMethodName().equals(method));
        return launcher().discover(request(List.of(DiscoverySelectors.selectClass(owner))).filters(named).build());
    }

    @Override
    public void list(Class<?> owner, String method, Census census) {
        TestPlan plan = discover(owner, method);
        count(plan, census, false);
        for (TestIdentifier engine : plan.getRoots()) {
            list(owner, plan, engine);
        }
    }

    private static void list(Class<?> owner, TestPlan plan, TestIdentifier parent) {
        for (TestIdentifier node : plan.getChildren(parent)) {
            String id = node.getUniqueId();
            if (!plan.getChildren(node).isEmpty()) {
                list(owner, plan, node);
            } else if (node.isTest()) {
                Host.note("test", owner.getName(), id, nameOf(plan, node));
            } else if (node.getSource().orElse(null) instanceof MethodSource source) {
                boolean once = repeatsAlike(source);
                Host.note(once ? "test" : "family", owner.getName(), once ? id + "/1" : id, nameOf(plan, node));
            }
        }
    }

    /** The repetitions of a test differ in nothing but the schedule, unless code of its class is told their number. */
    private static boolean repeatsAlike(MethodSource source) {
        if (!source.getJavaMethod().isAnnotationPresent(RepeatedTest.class)) {
            return false;
        }
        List<Executable> members = new ArrayList<>();
        for (Class<?> outer = source.getJavaClass(); outer != null; outer = outer.getEnclosingClass()) {
            for (Class<?> type = outer; type != null && type != Object.class; type = type.getSuperclass()) {
                members.addAll(Arrays.asList(type.getDeclaredMethods()));
                members.addAll(Arrays.asList(type.getDeclaredConstructors()));
            }
            members.addAll(Arrays.asList(outer.getMethods()));
        }
        for (Executable member : members) {
            for (Class<?> parameter : member.getParameterTypes()) {
                if (parameter.getName().startsWith("org.junit.")) {
                    return false;
                }
            }
        }
        return true;
    }

    @Override
    public void runAll(Class<?> owner, String method, Census census, Observer observer) {
        TestPlan plan = discover(owner, method);
        count(plan, census, plan.containsTests());
        if (plan.containsTests()) {
            launcher().execute(plan, new Relay(observer, ""));
        }
    }

    @Override
    public void runOne(Class<?> owner, String id, Observer observer) {
        if (!id.startsWith("[")) {
            return;
        }
        List<DiscoverySelector> selectors = new ArrayList<>();
        String parent = id.endsWith("]") ? "" : id.substring(0, id.lastIndexOf('/'));
        String number = id.substring(id.lastIndexOf('/') + 1);
        if (parent.isEmpty()) {
            selectors.add(DiscoverySelectors.selectUniqueId(id));
        } else if (parent.startsWith("/[test-template:", parent.lastIndexOf("/["))) {
            selectors.add(DiscoverySelectors.selectUniqueId(parent + "/[test-template-invocation:#" + number + "]"));
        } else {
            selectors.add(DiscoverySelectors.selectUniqueId(parent + "/[dynamic-test:#" + number + "]"));
            selectors.add(DiscoverySelectors.selectUniqueId(parent + "/[dynamic-container:#" + number + "]"));
        }
        launcher().execute(request(selectors).build(), new Relay(observer, parent));
    }

    private static String nameOf(TestPlan plan, TestIdentifier node) {
        TestIdentifier parent = plan.getParent(node).orElse(null);
        String id = node.getUniqueId();
        String last = id.substring(id.lastIndexOf("/[") + 1);
        if (parent != null && (last.startsWith("[dynamic-") || last.startsWith("[test-template-invocation:"))) {
            return nameOf(plan, parent) + " " + node.getDisplayName();
        }
        TestSource source = node.getSource().orElse(null);
        if (source instanceof MethodSource method) {
            return Main.testName(method.getClassName(), method.getMethodName());
        }
        return source instanceof ClassSource type ? type.getClassName() : node.getDisplayName();
    }

    /** A container with no children yet, such as a parameterized class, makes its tests only while it runs. */
    private static void count(TestPlan plan, Census census, boolean runsContainers) {
        for (TestIdentifier engine : plan.getRoots()) {
            for (TestIdentifier node : plan.getDescendants(engine)) {
                TestSource source = node.getSource().orElse(null);
                if (source instanceof MethodSource method) {
                    census.found(method.getClassName(), method.getMethodName() + " " + method.getMethodParameterTypes());
                    continue;
                }
                boolean isOpen = !node.isTest() && plan.getChildren(node).isEmpty();
                if (source instanceof ClassSource type) {
                    census.foundClass(type.getClassName());
                }
                if (isOpen && source instanceof ClassSource type) {
                    census.foundWhole(type.getClassName());
                }
                if (isOpen && !runsContainers) {
                    census.missed(nameOf(plan, node), "its tests are made while it runs, which is not supported");
                }
            }
        }
    }

    private static final class Relay implements TestExecutionListener {
        private final Observer observer;
        private final String family;
        private TestPlan plan;

        Relay(Observer observer, String family) {
            this.observer = observer;
            this.family = family;
        }

        @Override
        public void testPlanExecutionStarted(TestPlan started) {
            plan = started;
        }

        @Override
        public void executionStarted(TestIdentifier node) {
            if (node.isTest()) {
                observer.started(nameOf(plan, node));
            } else if (node.getParentId().orElse("-").equals(family)) {
                observer.expanded(node.getUniqueId(), nameOf(plan, node));
            }
        }

        @Override
        public void executionSkipped(TestIdentifier node, String reason) {
            if (node.getParentId().orElse("-").equals(family)) {
                observer.started(nameOf(plan, node));
            }
            observer.skipped(nameOf(plan, node), reason);
        }

        @Override
        public void executionFinished(TestIdentifier node, TestExecutionResult result) {
            Throwable cause = result.getThrowable().orElse(null);
            if (result.getStatus() == TestExecutionResult.Status.FAILED) {
                observer.failed(nameOf(plan, node), cause == null ? new AssertionError("the test failed") : cause);
            } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
                observer.skipped(nameOf(plan, node), cause == null ? "aborted" : String.valueOf(cause.getMessage()));
            } else if (node.isTest()) {
                observer.passed(nameOf(plan, node));
            }
        }
    }
}
