package cupper.api;

import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/**
 * What the public classes need of the checker. Inside cupper the virtual machine replaces these methods; the
 * bodies here serve an ordinary JVM. Not for programs to call.
 */
public final class Hooks {
    private Hooks() {}

    /** A class of its own, so that it never becomes part of a checked state. */
    private static final class Ordinary {
        static final Random RANDOM = new Random(42);
        static final Map<String, Integer> COUNTERS = new HashMap<>();
        static final Map<String, String> SETTINGS = new HashMap<>();
    }

    /** Whether a search is running. */
    public static boolean active() {
        return false;
    }

    /** Each of 0 to count - 1, in order. The reason names the choice in traces. */
    public static int choose(int count, String reason) {
        return Ordinary.RANDOM.nextInt(count);
    }

    public static void discardPath() {}

    public static void beginAtomic() {}

    public static void endAtomic() {}

    public static void breakTransition() {}

    public static void terminateSearch() {}

    /** A number that survives backtracking; -1 until it is set. */
    public static synchronized int counter(String name) {
        return Ordinary.COUNTERS.getOrDefault(name, -1);
    }

    public static synchronized void setCounter(String name, int value) {
        Ordinary.COUNTERS.put(name, value);
    }

    /** For an ordinary JVM that takes over the counters of a search. */
    public static synchronized void forgetCounters() {
        Ordinary.COUNTERS.clear();
    }

    /** A key of the JPF configuration, or null. */
    public static synchronized String setting(String key) {
        return Ordinary.SETTINGS.get(key);
    }

    public static synchronized void setSetting(String key, String value) {
        Ordinary.SETTINGS.put(key, value);
    }

    public static void print(String text) {
        System.out.print(text);
    }

    /** Prints what the program has printed on this path, if vm.path_output is set. */
    public static void printPathOutput(String title) {}

    /** Whether another thread may reach the object. */
    public static boolean isShared(Object object) {
        return false;
    }

    /** An instance on which no constructor has run. */
    public static Object allocate(Class<?> type) throws ReflectiveOperationException {
        Field sole = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        sole.setAccessible(true);
        return sole.getType().getMethod("allocateInstance", Class.class).invoke(sole.get(null), type);
    }

    /** Lets the search go on, but not end with "no errors". */
    public static void incomplete(String reason) {}

    /** Ends the search as incomplete, naming what cupper cannot do. */
    public static void unsupported(String what) {}
}
