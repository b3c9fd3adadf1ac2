package cupper.junit;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The classes whose set-up or tear-down, such as a {@code @BeforeSuite}, is for the tests of other classes too. */
final class TestNgSuite {
    /** The command passes on in this property what the listing has noted. */
    private static final String PROPERTY = "cupper.testng.suite";
    private static final String[] SUITE_WIDE = {
        "Lorg/testng/annotations/*Suite;", "Lorg/testng/annotations/*Groups;", "Lorg/testng/annotations/BeforeTest;",
        "Lorg/testng/annotations/AfterTest;",
    };

    private static final List<String> NAMES = new ArrayList<>();

    static {
        String noted = System.getProperty(PROPERTY);
        if (noted != null) {
            NAMES.addAll(List.of(noted.split(",")));
        }
    }

    private TestNgSuite() {}

    /** Finds and notes them among the target's classes. One class is enough for a method that several inherit. */
    static void gather(List<String> names, Census census) {
        Set<Class<?>> covered = new HashSet<>();
        List<Class<?>> types = new ArrayList<>();
        List<Class<?>> ofFactories = new ArrayList<>();
        for (String name : names) {
            try {
                Class<?> type = Main.load(name);
                if (Modifier.isAbstract(type.getModifiers()) || type.isAnonymousClass() || type.isLocalClass()) {
                    continue;
                }
                Set<Class<?>> declarers = declarers(type);
                if (!declarers.isEmpty() && !TestNg.canBeMade(type)) {
                    ofFactories.add(type);
                } else if (covered.addAll(declarers)) {
                    NAMES.add(name);
                    Host.note("suite", name, "", "");
                }
                types.add(type);
            } catch (ClassNotFoundException | LinkageError unloadable) {
                // The listing reports it.
            }
        }
        for (Class<?> type : ofFactories) {
            Set<Class<?>> declarers = declarers(type);
            if (covered.addAll(declarers) && types.stream().anyMatch(other -> misses(other, declarers))) {
                census.missed(type.getName(), "only a factory can make it, so other classes run without its set-up");
            }
        }
    }

    private static boolean misses(Class<?> type, Set<Class<?>> declarers) {
        return TestNg.hasTests(type) && !Census.supertypes(type).containsAll(declarers);
    }

    private static Set<Class<?>> declarers(Class<?> type) {
        Set<Class<?>> declarers = new HashSet<>();
        for (Class<?> declarer : Census.supertypes(type)) {
            if (Host.annotatedMethods(type, declarer, SUITE_WIDE).length > 0) {
                declarers.add(declarer);
            }
        }
        return declarers;
    }

    static boolean has(Class<?> type) {
        return NAMES.contains(type.getName());
    }

    /** The class, and those that have such methods which it does not inherit itself. */
    static Class<?>[] classesFor(Class<?> owner) {
        List<Class<?>> classes = new ArrayList<>(List.of(owner));
        for (String name : NAMES) {
            try {
                Class<?> type = Main.load(name);
                if (!classes.contains(type) && !Census.supertypes(owner).containsAll(declarers(type))) {
                    Host.addToApplication(name);
                    classes.add(type);
                }
            } catch (ClassNotFoundException gone) {
                throw new NoClassDefFoundError(name);
            }
        }
        return classes.toArray(new Class<?>[0]);
    }
}
