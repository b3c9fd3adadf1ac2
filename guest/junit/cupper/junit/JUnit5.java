package cupper.junit;

import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * The JUnit Platform. A container is a group, and a member is known by its unique id; or by "/N" if it is the Nth that
 * a template or factory makes.
 */
final class JUnit5 implements Framework {
    private static final String KIND = "junit5";
    static final String FAMILY_KIND = "junit5-family";
    private static final String JUPITER = "[engine:junit-jupiter]";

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

    private static PostDiscoveryFilter named(String method) {
        return test -> FilterResult.includedIf(method.isEmpty() || ById.isId(method)
                || test.getSource().orElse(null) instanceof MethodSource source
                        && source.getMethodName().equals(method));
    }

    private TestPlan discover(Class<?> owner, String method) {
        if (ById.isId(method)) {
            return ById.discover(launcher(), request(List.of()), method);
        }
        List<DiscoverySelector> selectors = List.of(DiscoverySelectors.selectClass(owner));
        return launcher().discover(request(selectors).filters(named(method)).build());
    }

    @Override
    public void list(Class<?> owner, String method, Census census) {
        TestPlan plan = discover(owner, method);
        count(plan, census, false);
        if (ById.isId(method) && ById.noteIfDynamic(new Selection(KIND, owner, method, ""), plan)) {
            return;
        }
        for (TestIdentifier engine : plan.getRoots()) {
            list(new Selection(KIND, owner, method, ""), plan, engine);
        }
    }

    private static void list(Selection place, TestPlan plan, TestIdentifier parent) {
        for (TestIdentifier node : plan.getChildren(parent)) {
            String id = node.getUniqueId();
            if (!plan.getChildren(node).isEmpty()) {
                list(place, plan, node);
            } else if (node.isTest()) {
                place.in(KIND, parent.getUniqueId()).noteTags(id, tagsOf(node));
                place.in(KIND, parent.getUniqueId()).note("test", id, nameOf(plan, node));
            } else if (node.getSource().orElse(null) instanceof MethodSource source) {
                boolean once = repeatsAlike(source);
                place.in(FAMILY_KIND, id).noteTags(once ? "/1" : "", tagsOf(node));
                place.in(FAMILY_KIND, id).note(once ? "test" : "family", once ? "/1" : "", nameOf(plan, node));
            } else if (isClassTemplate(id)) {
                place.in(FAMILY_KIND, id).note("family", "", nameOf(plan, node));
            }
        }
    }

    static List<String> tagsOf(TestIdentifier node) {
        List<String> names = new ArrayList<>();
        for (TestTag tag : node.getTags()) {
            names.add(tag.getName());
        }
        return names;
    }

    static boolean endsIn(String id, String segmentType) {
        return id.startsWith(segmentType, id.lastIndexOf("/[") + 2);
    }

    private static boolean isClassTemplate(String id) {
        return id.substring(id.lastIndexOf("/[") + 1).split(":")[0].endsWith("class-template");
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
    public void rehearse(String kind) {
        TestEngine jupiter;
        try {
            jupiter = (TestEngine) Main.load("org.junit.jupiter.engine.JupiterTestEngine").getConstructor().newInstance();
        } catch (ReflectiveOperationException absent) {
            return;
        }
        Launcher own = LauncherFactory.create(LauncherConfig.builder().addTestEngines(jupiter)
                .enableTestEngineAutoRegistration(false).enableTestExecutionListenerAutoRegistration(false)
                .enablePostDiscoveryFilterAutoRegistration(false).enableLauncherSessionListenerAutoRegistration(false)
                .enableLauncherDiscoveryListenerAutoRegistration(false).build());
        boolean hasParameters = kind.equals(FAMILY_KIND) && Main.has("org.junit.jupiter.params.ParameterizedTest");
        Class<?> sample = hasParameters ? Rehearsal.FiveWithParameters.class : Rehearsal.Five.class;
        String id = JUPITER + "/[class:" + sample.getName() + "]";
        own.execute(request(selectors(id)).filters(named("")).enableImplicitConfigurationParameters(false).build(),
                new Relay(new Rehearsal(), ""));
        // What all groups need of the class path.
        launcher();
        request(List.of()).build();
        LateMember.fitsFamilies();
    }

    /**
     * Jupiter prepares a class in a time that grows with its methods. So it starts on the group's container, and only
     * then gets the member to run there.
     */
    @Override
    public void runSelected(Selection group, Observer observer) {
        String container = group.container();
        boolean isFamily = group.kind().equals(FAMILY_KIND);
        if (!container.startsWith(JUPITER)) {
            listAgain(group);
        }
        boolean isKnownEarly = container.startsWith(JUPITER) && !container.contains("class-template:")
                && !container.contains("/[dynamic-container:");
        if (!isKnownEarly || isFamily && !LateMember.fitsFamilies()) {
            String member = Selection.askMember();
            List<DiscoverySelector> selectors = selectors(isFamily ? container + member : member);
            launcher().execute(request(selectors).filters(named(group.method())).build(),
                    new GroupRelay(observer, group, null, member));
            return;
        }
        LateMember late = new LateMember(container, isFamily);
        // No member has the number 0.
        List<DiscoverySelector> selectors = selectors(isFamily ? container + "/0" : container);
        launcher().execute(request(selectors).filters(named(group.method()), late).build(),
                new GroupRelay(observer, group, late, null));
    }

    /** Jupiter finds its tests in the class files, but another engine may find others on each path. */
    private void listAgain(Selection group) {
        discover(group.owner(), group.method());
        if (Host.isPastOrigin()) {
            list(group.owner(), group.method(), new Census());
        }
    }

    @Override
    public void runOne(Class<?> owner, String id, Observer observer) {
        if (id.startsWith("[")) {
            String parent = id.endsWith("]") ? "" : id.substring(0, id.lastIndexOf('/'));
            launcher().execute(request(selectors(id)).build(), new Relay(observer, parent));
        }
    }

    private static List<DiscoverySelector> selectors(String id) {
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (String uniqueId : uniqueIds(id)) {
            selectors.add(DiscoverySelectors.selectUniqueId(uniqueId));
        }
        return selectors;
    }

    /** What a unique id, or "ID/N", may stand for. */
    static List<String> uniqueIds(String id) {
        if (id.endsWith("]")) {
            return List.of(id);
        }
        String parent = id.substring(0, id.lastIndexOf('/'));
        String number = ":#" + id.substring(parent.length() + 1) + "]";
        if (endsIn(parent, "test-template:")) {
            return List.of(parent + "/[test-template-invocation" + number);
        }
        return isClassTemplate(parent) ? List.of(parent + "/[class-template-invocation" + number)
                : List.of(parent + "/[dynamic-test" + number, parent + "/[dynamic-container" + number);
    }

    static String nameOf(TestPlan plan, TestIdentifier node) {
        TestIdentifier parent = plan.getParent(node).orElse(null);
        String id = node.getUniqueId();
        String last = id.substring(id.lastIndexOf("/[") + 1);
        if (parent != null && (last.startsWith("[dynamic-") || last.startsWith("[test-template-invocation:"))) {
            return nameOf(plan, parent) + " " + node.getDisplayName();
        }
        TestSource source = node.getSource().orElse(null);
        String name = source instanceof MethodSource method
                ? Main.testName(method.getClassName(), method.getMethodName())
                : source instanceof ClassSource type ? type.getClassName() : node.getDisplayName();
        return id.contains("/[class-template-invocation:") ? name + classInvocations(plan, node) : name;
    }

    private static String classInvocations(TestPlan plan, TestIdentifier node) {
        String outer = plan.getParent(node).map(parent -> classInvocations(plan, parent)).orElse("");
        return endsIn(node.getUniqueId(), "class-template-invocation:") ? outer + " " + node.getDisplayName() : outer;
    }

    /** A container with no children yet makes its tests only while it runs. */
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
                if (isOpen && !runsContainers && !isClassTemplate(node.getUniqueId())) {
                    census.missed(nameOf(plan, node), "its tests are made while it runs, which is not supported");
                }
            }
        }
    }

    private static class Relay implements TestExecutionListener {
        final Observer observer;
        final String family;
        TestPlan plan;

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

    private static final class GroupRelay extends Relay {
        private final Selection group;
        private final boolean isOfClassTemplate;
        private LateMember late;
        private String awaited; // the selected member, until it has turned up

        GroupRelay(Observer observer, Selection group, LateMember late, String member) {
            super(observer, group.kind().equals(FAMILY_KIND) ? group.container() : "");
            this.group = group;
            this.late = late;
            awaited = member;
            isOfClassTemplate = isClassTemplate(family);
        }

        @Override
        public void executionStarted(TestIdentifier node) {
            String id = node.getUniqueId();
            noteArrival(node);
            if (late != null && id.equals(group.container())) {
                awaited = late.admit();
                late = null;
            } else if (node.isTest() || !node.getParentId().orElse("-").equals(family)) {
                listInvocation(node);
                super.executionStarted(node);
            } else if (isOfClassTemplate) {
                observer.started(nameOf(plan, node));
            } else {
                observer.expanded(group.in(FAMILY_KIND, id).idOf(""), nameOf(plan, node));
            }
        }

        @Override
        public void executionSkipped(TestIdentifier node, String reason) {
            noteArrival(node);
            listInvocation(node);
            super.executionSkipped(node, reason);
        }

        /** Past a family's end there is no test to tear down, and its members have had the class's tear-down. */
        @Override
        public void executionFinished(TestIdentifier node, TestExecutionResult result) {
            super.executionFinished(node, result);
            if (awaited != null && !awaited.equals("/1") && node.getUniqueId().equals(family)) {
                Runtime.getRuntime().halt(0);
            }
        }

        private void noteArrival(TestIdentifier node) {
            if (node.getParentId().orElse("-").equals(family)) {
                awaited = null;
            }
        }

        /** The member of a class template stands for tests, which are all in the plan once it comes to the first. */
        private void listInvocation(TestIdentifier child) {
            TestIdentifier parent = isOfClassTemplate ? plan.getParent(child).orElse(null) : null;
            if (parent != null && parent.getParentId().orElse("-").equals(family)) {
                list(group, plan, parent);
                Host.note("listed", "", "", "");
                Runtime.getRuntime().halt(0);
            }
        }
    }
}
