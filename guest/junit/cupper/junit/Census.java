package cupper.junit;

import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Compares the tests that the frameworks have found with all that looks like a test, so that none vanishes. */
final class Census {
    private static final String[] ON_METHODS = {
        "L*/Test;", "L*/ParameterizedTest;", "L*/RepeatedTest;", "L*/TestFactory;", "L*/TestTemplate;", "L*/FuzzTest;",
        "Lorg/junit/*/Theory;", "Lorg/testng/*/Factory;", "Lnet/jqwik/api/Property;", "Lnet/jqwik/api/Example;",
    };
    private static final String[] ON_CLASSES = {
        "Lorg/testng/annotations/Test;", "Lorg/junit/runner/RunWith;", "Lorg/junit/platform/suite/api/Suite;",
        "L*/JCStressTest;",
    };
    private static final String[] SUPERCLASSES = {"junit.framework.TestCase", "spock.lang.", "io.kotest.", "org.scalatest."};
    private static final String WHOLE_CLASS = "";

    private final Map<String, Set<String>> found = new HashMap<>();
    private final Map<String, String> missed = new LinkedHashMap<>();

    /** A framework runs the class. Gives the titles of its tests so far. */
    Set<String> foundClass(String className) {
        return found.computeIfAbsent(className, name -> new HashSet<>());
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
        if (!canHaveTests(type) || isFoundWhole(type)) {
            return;
        }
        Set<String> names = new LinkedHashSet<>();
        addTestMethods(type, type, names);
        for (String name : names) {
            if ((method.isEmpty() || name.equals(method)) && !isFound(type, name)) {
                missed(Main.testName(type.getName(), name), "it looks like a test, but JUnit does not run it");
            }
        }
        if (names.isEmpty() && method.isEmpty() && !hasFound(type) && isTestClass(type)) {
            missed(type.getName(), "it looks like a class of tests, but JUnit does not run it");
        }
    }

    /** The reasons, by name. */
    Map<String, String> missed() {
        return missed;
    }

    private static boolean canHaveTests(Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers()) || type.isAnonymousClass() || type.isLocalClass()) {
            return false;
        }
        return !Main.isInner(type) || canHaveTests(type.getEnclosingClass());
    }

    private boolean isFoundWhole(Class<?> type) {
        return found.getOrDefault(type.getName(), Set.of()).contains(WHOLE_CLASS)
                || Main.isInner(type) && !hasFound(type) && isFoundWhole(type.getEnclosingClass());
    }

    private boolean isFound(Class<?> type, String method) {
        for (String title : found.getOrDefault(type.getName(), Set.of())) {
            boolean isLonger = title.length() > method.length()
                    && Character.isJavaIdentifierPart(title.charAt(method.length()));
            if (title.startsWith(method) && !isLonger) {
                return true;
            }
        }
        return false;
    }

    private static void addTestMethods(Class<?> owner, Class<?> declarer, Set<String> names) {
        for (String name : Host.annotatedMethods(owner, declarer, ON_METHODS)) {
            names.add(name);
        }
        for (Class<?> type : declarer.getInterfaces()) {
            addTestMethods(owner, type, names);
        }
        if (declarer.getSuperclass() != null) {
            addTestMethods(owner, declarer.getSuperclass(), names);
        }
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
