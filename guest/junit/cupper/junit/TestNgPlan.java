package cupper.junit;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.testng.ITestNGMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The tests that TestNG has found in a class, one for each method and instance, and what they depend on. */
final class TestNgPlan {
    /** {@code number} counts the instances that have the method, from 1. */
    record Entry(ITestNGMethod method, Class<?> type, String signature, int number) {
        String key() {
            return type.getName() + "#" + signature + number;
        }

        String name() {
            return Names.numbered(Main.testName(type.getName(), method.getMethodName()), number);
        }

        boolean matches(String wanted) {
            return wanted.isEmpty() || wanted.equals(method.getMethodName());
        }

        /** Whether its data provider's rows can be run one by one. */
        boolean hasRows() {
            Method declared = method.getConstructorOrMethod().getMethod();
            Test test = declared.isAnnotationPresent(Test.class) ? declared.getAnnotation(Test.class)
                    : type.getAnnotation(Test.class);
            if (test == null || test.dataProvider().isEmpty() || declared.getParameterCount() == 0) {
                return false;
            }
            // In a pool, one invocation's row may overlap with another row of the next.
            if (method.getThreadPoolSize() > 1 && method.getInvocationCount() > 1) {
                return false;
            }
            boolean isFound = false;
            for (Class<?> holder : Census.supertypes(test.dataProviderClass() == Object.class ? type
                    : test.dataProviderClass())) {
                for (Method each : holder.getDeclaredMethods()) {
                    DataProvider provider = each.getAnnotation(DataProvider.class);
                    if (provider != null
                            && test.dataProvider().equals(provider.name().isEmpty() ? each.getName() : provider.name())) {
                        isFound = true;
                        // These rows would run each time.
                        if (provider.indices().length > 0) {
                            return false;
                        }
                    }
                }
            }
            return isFound;
        }
    }

    private final Map<String, Entry> entries = new LinkedHashMap<>();

    TestNgPlan(Class<?> owner, List<ITestNGMethod> methods) {
        Map<String, Integer> counts = new HashMap<>();
        boolean hasFactory = !TestNg.factoriesOf(owner).isEmpty();
        for (ITestNGMethod method : methods) {
            Class<?> type = method.getTestClass().getRealClass();
            // TestNG adds nested classes, which get their own turn.
            if ((type == owner || hasFactory && !TestNgSuite.has(type)) && method.getInvocationCount() > 0) {
                String signature = signatureOf(method.getConstructorOrMethod().getMethod());
                int number = counts.merge(type.getName() + "#" + signature, 1, Integer::sum);
                Entry entry = new Entry(method, type, signature, number);
                entries.put(entry.key(), entry);
            }
        }
    }

    static String signatureOf(Method method) {
        StringBuilder signature = new StringBuilder(method.getName()).append('(');
        for (Class<?> parameter : method.getParameterTypes()) {
            signature.append(parameter.getName()).append(',');
        }
        return signature.append(')').toString();
    }

    Collection<Entry> all() {
        return entries.values();
    }

    Set<Class<?>> types() {
        Set<Class<?>> types = new LinkedHashSet<>();
        all().forEach(test -> types.add(test.type()));
        return types;
    }

    /** Null if this path has no such test. */
    Entry find(String key) {
        return entries.get(key);
    }

    /** Those that can run, of {@code method} or of all if that is empty. */
    List<Entry> chosen(String method) {
        List<Entry> chosen = new ArrayList<>(all());
        chosen.removeIf(test -> !test.matches(method) || lackOf(test) != null);
        return chosen;
    }

    List<ITestNGMethod> withDependencies(List<Entry> tests) {
        Map<String, Entry> needed = new LinkedHashMap<>();
        tests.forEach(test -> add(test, needed));
        List<ITestNGMethod> methods = new ArrayList<>();
        needed.values().forEach(test -> methods.add(test.method()));
        return methods;
    }

    /** A group or method that the test cannot do without, and that is not here; or null. */
    String lackOf(Entry test) {
        ITestNGMethod method = test.method();
        boolean isFree = method.getGroupsDependedUpon().length + method.getMethodsDependedUpon().length == 0;
        return isFree ? null : add(test, new HashMap<>());
    }

    /** Adds the test and all that it depends on. Gives what is lacking, or null. */
    private String add(Entry test, Map<String, Entry> needed) {
        if (needed.putIfAbsent(test.key(), test) != null) {
            return null;
        }
        String lack = null;
        for (String group : test.method().getGroupsDependedUpon()) {
            String own = addEach(test, "the group " + group, other -> isInGroup(other, group), needed);
            lack = lack == null ? own : lack;
        }
        for (String name : test.method().getMethodsDependedUpon()) {
            String own = addEach(test, name, other -> hasName(other, name), needed);
            lack = lack == null ? own : lack;
        }
        return lack;
    }

    /** Where a factory has made several instances of a class, a test needs only the methods of its own. */
    private String addEach(Entry test, String title, Predicate<Entry> isMeant, Map<String, Entry> needed) {
        String lack = null;
        boolean isFound = false;
        for (Entry other : all()) {
            boolean isOfTwin = other.type() == test.type() && other.method().getInstance() != test.method().getInstance();
            if (!isOfTwin && isMeant.test(other)) {
                isFound = true;
                String own = add(other, needed);
                lack = lack == null ? own : lack;
            }
        }
        return isFound || test.method().ignoreMissingDependencies() ? lack : title;
    }

    private static boolean isInGroup(Entry test, String pattern) {
        for (String group : test.method().getGroups()) {
            if (group.equals(pattern) || group.matches(pattern)) {
                return true;
            }
        }
        return false;
    }

    /** The pattern is a regular expression, which TestNG may have qualified with a class. */
    private static boolean hasName(Entry test, String pattern) {
        String name = test.method().getMethodName();
        String dotted = pattern.replaceAll("\\$(?!$)", ".");
        for (Class<?> type : Census.supertypes(test.type())) {
            if ((type.getName() + "." + name).matches(dotted)) {
                return true;
            }
        }
        return name.matches(dotted);
    }
}
