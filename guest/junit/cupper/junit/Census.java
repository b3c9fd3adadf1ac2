package cupper.junit;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** Compares the tests that the frameworks have found with all that looks like a test, so that none vanishes. */
final class Census {
    private static final String[] ON_METHODS = {
        "L*/Test;", "L*/ParameterizedTest;", "L*/RepeatedTest;", "L*/TestFactory;", "L*/TestTemplate;", "L*/FuzzTest;",
        "Lorg/junit/*/Theory;", "Lorg/testng/*/Factory;", "Lnet/jqwik/api/Property;", "Lnet/jqwik/api/Example;",
        "Lcupper/junit/CupperTest;",
    };
    private static final String[] ON_CLASSES = {
        "Lorg/testng/annotations/Test;", "Lorg/junit/runner/RunWith;", "Lorg/junit/platform/suite/api/Suite;",
        "L*/JCStressTest;",
    };
    private static final String JUNIT3 = "junit.framework.TestCase";
    private static final String[] SUPERCLASSES = {JUNIT3, "spock.lang.", "io.kotest.", "org.scalatest."};
    private static final String[] TESTNG = {"Lorg/testng/annotations/Test;"};
    private static final String WHOLE_CLASS = "";

    private final Map<String, NavigableSet<String>> found = new HashMap<>();
    private final Map<String, String> missed = new LinkedHashMap<>();
    private final Set<String> ofTestNg = new HashSet<>();
    private final Set<Class<?>> inherited = new HashSet<>();

    /** A framework runs the class. Gives the titles of its tests so far. */
    Set<String> foundClass(String className) {
        return found.computeIfAbsent(className, name -> new TreeSet<>());
    }

    /** TestNG runs the class. */
    void foundByTestNg(String className) {
        foundClass(className);
        ofTestNg.add(className);
    }

    /** A framework has a test with this title, which starts with the method's name. */
    void found(String className, String title) {
        foundClass(className).add(title);
    }

    /** A framework answers for all of the class. */
    void foundWhole(String className) {
        found(className, WHOLE_CLASS);
    }

    /** A framework knows of these tests, but they cannot be run one by one. */
    void missed(String name, String reason) {
        missed.put(name, reason);
    }

    boolean hasFound(Class<?> type) {
        return found.containsKey(type.getName());
    }

    /** Call it for each class once all have been through the frameworks. An empty {@code method} stands for all. */
    void examine(Class<?> type, String method) {
        if (canHaveTests(type)) {
            examineRunnable(type, method);
        }
    }

    /** The reasons, by name. */
    Map<String, String> missed() {
        return missed;
    }

    private void examineRunnable(Class<?> type, String method) {
        // A runner of JUnit's answers for no test of TestNG's.
        boolean isWhole = isFoundWhole(type);
        Map<String, Integer> names = testMethods(type, isWhole);
        names.forEach((name, count) -> {
            if ((method.isEmpty() || name.equals(method)) && countFound(type, name) < count) {
                missed(Main.testName(type.getName(), name), "it looks like a test, but no framework runs it");
            }
        });
        boolean isPassedOver = !isWhole && names.isEmpty() && !hasFound(type) && isTestClass(type);
        if (method.isEmpty() && (isPassedOver || Host.isAnnotated(type, TESTNG) && !ofTestNg.contains(type.getName()))) {
            missed(type.getName(), "it looks like a class of tests, but no framework runs it");
        }
        for (Class<?> base = type.getSuperclass(); base != null && !isWhole; base = base.getSuperclass()) {
            if (method.isEmpty() && Modifier.isAbstract(base.getModifiers())) {
                examineInner(base);
            }
        }
    }

    /** The inner classes of an abstract class become tests in its subclasses. */
    private void examineInner(Class<?> outer) {
        for (Class<?> member : outer.getClassLoader() == null ? new Class<?>[0] : outer.getDeclaredClasses()) {
            if (Main.isInner(member) && !Modifier.isAbstract(member.getModifiers()) && inherited.add(member)) {
                examineRunnable(member, "");
                examineInner(member);
            }
        }
    }

    private static boolean canHaveTests(Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers()) || type.isAnonymousClass() || type.isLocalClass()) {
            return false;
        }
        return !Main.isInner(type) || canHaveTests(type.getEnclosingClass());
    }

    private boolean isFoundWhole(Class<?> type) {
        return titlesOf(type).contains(WHOLE_CLASS)
                || Main.isInner(type) && !hasFound(type) && isFoundWhole(type.getEnclosingClass());
    }

    private NavigableSet<String> titlesOf(Class<?> type) {
        return found.getOrDefault(type.getName(), Collections.emptyNavigableSet());
    }

    private int countFound(Class<?> type, String method) {
        int count = 0;
        for (String title : titlesOf(type).subSet(method, method + Character.MAX_VALUE)) {
            boolean isLonger = title.length() > method.length()
                    && Character.isJavaIdentifierPart(title.charAt(method.length()));
            count += isLonger ? 0 : 1;
        }
        return count;
    }

    /** How many methods have each name. */
    private static Map<String, Integer> testMethods(Class<?> owner, boolean isTestNgOnly) {
        String[] patterns = isTestNgOnly ? TESTNG : ON_METHODS;
        Map<String, Integer> names = new LinkedHashMap<>();
        Set<Class<?>> declarers = supertypes(owner);
        for (Class<?> type : declarers) {
            for (String name : Host.annotatedMethods(owner, type, withComposed(type, patterns))) {
                names.merge(name, 1, Integer::sum);
            }
        }
        if (!isTestNgOnly && declarers.stream().anyMatch(type -> type.getName().equals(JUNIT3))) {
            for (Method method : owner.getMethods()) {
                if (method.getName().startsWith("test") && method.getParameterCount() == 0
                        && method.getReturnType() == void.class) {
                    names.putIfAbsent(method.getName(), 1);
                }
            }
        }
        return names;
    }

    /** The class and those above it, but for the JDK's. */
    static Set<Class<?>> supertypes(Class<?> type) {
        Set<Class<?>> types = new LinkedHashSet<>();
        addSupertypes(type, types);
        return types;
    }

    private static void addSupertypes(Class<?> type, Set<Class<?>> types) {
        if (type != null && type.getClassLoader() != null && types.add(type)) {
            for (Class<?> implemented : type.getInterfaces()) {
                addSupertypes(implemented, types);
            }
            addSupertypes(type.getSuperclass(), types);
        }
    }

    /** The patterns, and the annotations in the class that are made from one of them. */
    private static String[] withComposed(Class<?> declarer, String[] patterns) {
        List<String> all = new ArrayList<>(List.of(patterns));
        for (String descriptor : Host.annotationsIn(declarer)) {
            if (isComposed(descriptor, patterns, new HashSet<>())) {
                all.add(descriptor);
            }
        }
        return all.toArray(new String[0]);
    }

    private static boolean isComposed(String descriptor, String[] patterns, Set<String> seen) {
        if (descriptor.startsWith("Ljava/") || !seen.add(descriptor)) {
            return false;
        }
        Class<?> annotation;
        try {
            annotation = Main.load(descriptor.substring(1, descriptor.length() - 1).replace('/', '.'));
        } catch (ClassNotFoundException absent) {
            return false;
        }
        boolean isComposed = Host.isAnnotated(annotation, patterns);
        for (String further : Host.annotationsIn(annotation)) {
            isComposed = isComposed || isComposed(further, patterns, seen);
        }
        return isComposed;
    }

    private static boolean isTestClass(Class<?> owner) {
        for (Class<?> type = owner; type != Object.class; type = type.getSuperclass()) {
            for (String prefix : SUPERCLASSES) {
                if (type.getName().startsWith(prefix)) {
                    return true;
                }
            }
            if (Host.isAnnotated(type, ON_CLASSES)) {
                return true;
            }
        }
        return false;
    }
}
