package cupper.junit;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.testng.IMethodInstance;
import org.testng.IMethodInterceptor;
import org.testng.ISuite;
import org.testng.ISuiteListener;
import org.testng.ITestContext;
import org.testng.ITestNGListener;
import org.testng.ITestNGMethod;
import org.testng.TestNG;
import org.testng.annotations.Test;
import org.testng.internal.ConfigurationGroupMethods;

/**
 * TestNG 6 and 7. A class is a group, and a member is known by its key in a {@link TestNgPlan}. "KEY/N" is the Nth row of
 * a data provider, and "KEY/N+/M" the Mth block of the rows after a row that TestNG passes over.
 */
final class TestNg implements Framework {
    static final String KIND = "testng";
    private static final String[] TEST = {"Lorg/testng/annotations/Test;"};
    private static final String[] FACTORY = {"Lorg/testng/annotations/Factory;"};
    private static final String[] IGNORE = {"Lorg/testng/annotations/Ignore;"};
    private static final int ROWS_IN_BLOCK = 1024;

    @Override
    public void list(Class<?> owner, String method, Census census) {
        if (!isTestClass(owner)) {
            return;
        }
        TestNG runner = runnerFor(new Class<?>[] {owner});
        List<ITestNGMethod> methods = new ArrayList<>();
        runner.addListener((ITestNGListener) new AtStart(suite -> {
            methods.addAll(suite.getAllMethods());
            throw new Listed();
        }));
        try {
            runner.run();
        } catch (Listed beforeAnySetUp) {
            TestNgPlan plan = new TestNgPlan(owner, methods);
            count(owner, plan, method, census, name -> Host.note("disabled", owner.getName(), "", name));
            Selection group = new Selection(KIND, owner, method, "");
            plan.chosen(method).forEach(test -> {
                group.noteTags(test.key(), List.of(test.method().getGroups()));
                note(group, test);
            });
        }
    }

    private static void note(Selection group, TestNgPlan.Entry test) {
        group.note(test.hasRows() ? "family" : "test", test.key(), test.name());
    }

    /** Each test's search sees every list that the class can have, so the first and the next lead to all the others. */
    private static void noteNeighbours(Selection group, List<TestNgPlan.Entry> tests, TestNgPlan.Entry selected) {
        for (int i = 0; i < tests.size(); i++) {
            if (i == 0 || tests.get(i - 1) == selected) {
                note(group, tests.get(i));
            }
        }
    }

    @Override
    public void runAll(Class<?> owner, String method, Census census, Observer observer) {
        if (!isTestClass(owner)) {
            return;
        }
        run(runnerFor(owner), new TestNgRelay(observer), methods -> {
            TestNgPlan plan = new TestNgPlan(owner, methods);
            count(owner, plan, method, census, name -> observer.skipped(name, "disabled"));
            return plan.withDependencies(plan.chosen(method));
        });
    }

    @Override
    public void rehearse(String kind) {
        TestNG runner = runnerFor(new Class<?>[] {Rehearsal.Ng.class});
        runner.setServiceLoaderClassLoader(new URLClassLoader(new URL[0], null));
        run(runner, new TestNgRelay(new Rehearsal()), methods -> {
            TestNgPlan plan = new TestNgPlan(Rehearsal.Ng.class, methods);
            return plan.withDependencies(plan.chosen(""));
        });
    }

    @Override
    public void runSelected(Selection group, Observer observer) {
        TestNgRelay relay = new TestNgRelay(observer);
        String[] member = {null};
        run(runnerFor(group.owner()), relay, methods -> {
            TestNgPlan plan = new TestNgPlan(group.owner(), methods);
            List<TestNgPlan.Entry> tests = plan.chosen(group.method());
            member[0] = Selection.askMember();
            String[] path = member[0].split("/");
            noteNeighbours(group, tests, plan.find(path[0]));
            return select(plan, path, relay);
        });
        if (relay.missesItsRow() && !member[0].contains("+/")) {
            group.note("rest", member[0] + "+", relay.selectedName());
        }
    }

    private static List<ITestNGMethod> select(TestNgPlan plan, String[] path, TestNgRelay relay) {
        TestNgPlan.Entry test = plan.find(path[0]);
        if (test == null) {
            return List.of();
        }
        String name = test.name();
        if (path.length > 1) {
            boolean isBlock = path.length > 2;
            int number = Integer.parseInt(path[1].replace("+", ""));
            int first = isBlock ? number + (Integer.parseInt(path[2]) - 1) * ROWS_IN_BLOCK : number - 1;
            List<Integer> rows = new ArrayList<>();
            while (rows.size() < (isBlock ? ROWS_IN_BLOCK : 1)) {
                rows.add(first + rows.size());
            }
            test.method().setInvocationNumbers(rows);
            name += "[" + first + (isBlock ? "...]" : "]");
        }
        relay.select(test, name, path.length > 1);
        return plan.withDependencies(List.of(test));
    }

    private static TestNG runnerFor(Class<?> owner) {
        return runnerFor(TestNgSuite.classesFor(owner));
    }

    private static TestNG runnerFor(Class<?>[] classes) {
        TestNG runner = new TestNG(false);
        runner.setVerbose(0);
        runner.setTestClasses(classes);
        return runner;
    }

    private static void run(TestNG runner, TestNgRelay relay, UnaryOperator<List<ITestNGMethod>> choice) {
        runner.addListener((ITestNGListener) relay);
        runner.setMethodInterceptor(new Chooser(choice));
        runner.run();
    }

    /** TestNG would reject a class that only another's factory can make. */
    private static boolean isTestClass(Class<?> owner) {
        if (Modifier.isAbstract(owner.getModifiers()) || owner.isAnonymousClass() || owner.isLocalClass()) {
            return false;
        }
        return !factoriesOf(owner).isEmpty() || hasTests(owner) && canBeMade(owner);
    }

    static boolean hasTests(Class<?> owner) {
        boolean hasTests = false;
        for (Class<?> type : Census.supertypes(owner)) {
            hasTests |= Host.isAnnotated(type, TEST) || Host.annotatedMethods(owner, type, TEST).length > 0;
        }
        return hasTests;
    }

    static boolean canBeMade(Class<?> type) {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == (Main.isInner(type) ? 1 : 0)
                    || constructor.getAnnotations().length > 0) {
                return true;
            }
        }
        return false;
    }

    static List<String> factoriesOf(Class<?> owner) {
        List<String> names = new ArrayList<>();
        for (Class<?> type : Census.supertypes(owner)) {
            names.addAll(List.of(Host.annotatedMethods(owner, type, FACTORY)));
        }
        return names;
    }

    private static void count(Class<?> owner, TestNgPlan plan, String method, Census census,
            Consumer<String> onDisabled) {
        for (String factory : factoriesOf(owner)) {
            census.found(owner.getName(), factory);
        }
        for (TestNgPlan.Entry test : plan.all()) {
            census.found(test.type().getName(), test.signature());
            String lack = plan.lackOf(test);
            if (lack != null && test.matches(method)) {
                census.missed(test.name(), "it depends on " + lack + ", which its class does not run");
            }
        }
        for (Class<?> type : plan.types()) {
            countDisabled(type, method, census, onDisabled);
        }
        if (plan.types().contains(owner)) {
            return;
        }
        if (plan.all().isEmpty() && !factoriesOf(owner).isEmpty() && method.isEmpty()) {
            census.missed(owner.getName(), "its factory makes no test");
        }
        countDisabled(owner, method, census, onDisabled);
    }

    /** TestNG keeps quiet about these. */
    private static void countDisabled(Class<?> type, String method, Census census, Consumer<String> onDisabled) {
        census.foundByTestNg(type.getName());
        Test ofClass = type.getAnnotation(Test.class);
        boolean isIgnored = Census.supertypes(type).stream().anyMatch(each -> Host.isAnnotated(each, IGNORE));
        List<String> ignored = new ArrayList<>();
        for (Class<?> declarer : Census.supertypes(type)) {
            ignored.addAll(List.of(Host.annotatedMethods(type, declarer, IGNORE)));
            for (Method each : declarer.getDeclaredMethods()) {
                Test own = each.getAnnotation(Test.class);
                boolean isOff = own != null && (!own.enabled() || own.invocationCount() == 0 || isIgnored
                        || ignored.contains(each.getName()) || ofClass != null && !ofClass.enabled());
                if (isOff && census.foundClass(type.getName()).add(TestNgPlan.signatureOf(each))
                        && (method.isEmpty() || method.equals(each.getName()))) {
                    onDisabled.accept(Main.testName(type.getName(), each.getName()));
                }
            }
        }
        if (ofClass != null && (isIgnored || !ofClass.enabled()) && method.isEmpty()
                && census.foundClass(type.getName()).isEmpty()) {
            onDisabled.accept(type.getName());
        }
    }

    private static final class Listed extends Error {
        private static final long serialVersionUID = 1;
    }

    private record AtStart(Consumer<ISuite> action) implements ISuiteListener {
        @Override
        public void onStart(ISuite suite) {
            action.accept(suite);
        }

        @Override
        public void onFinish(ISuite suite) {}
    }

    /** Some releases call an interceptor twice. */
    private static final class Chooser implements IMethodInterceptor {
        private UnaryOperator<List<ITestNGMethod>> choice;

        Chooser(UnaryOperator<List<ITestNGMethod>> choice) {
            this.choice = choice;
        }

        @Override
        public List<IMethodInstance> intercept(List<IMethodInstance> all, ITestContext context) {
            if (choice == null) {
                return all;
            }
            List<ITestNGMethod> methods = new ArrayList<>();
            Map<ITestNGMethod, IMethodInstance> instances = new IdentityHashMap<>();
            for (IMethodInstance each : all) {
                methods.add(each.getMethod());
                instances.put(each.getMethod(), each);
            }
            List<ITestNGMethod> wanted = choice.apply(methods);
            choice = null;
            narrowGroups(wanted, context);
            List<IMethodInstance> chosen = new ArrayList<>();
            wanted.forEach(method -> chosen.add(instances.get(method)));
            return chosen;
        }

        /** Early releases of TestNG 6 wait for the methods that an interceptor drops, and never run an @AfterGroups. */
        private static void narrowGroups(List<ITestNGMethod> wanted, ITestContext context) {
            try {
                Field field = context.getClass().getDeclaredField("m_groupMethods");
                field.setAccessible(true);
                ConfigurationGroupMethods all = (ConfigurationGroupMethods) field.get(context);
                field.set(context, field.getType().getConstructor(ITestNGMethod[].class, Map.class, Map.class).newInstance(
                        wanted.toArray(new ITestNGMethod[0]), all.getBeforeGroupsMethods(), all.getAfterGroupsMethods()));
            } catch (ReflectiveOperationException absent) {
                // A later release does this itself.
            }
        }
    }
}
