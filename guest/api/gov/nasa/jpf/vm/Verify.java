package gov.nasa.jpf.vm;

import cupper.api.Generators;
import cupper.api.Hooks;
import cupper.api.JsonObjects;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;

/**
 * Lets a program make choices and steer the search, under the names that Java PathFinder uses. On an ordinary JVM a
 * choice gives one of its values, and the methods that steer do nothing.
 */
public final class Verify {
    /** What {@link #getValue} gives for an unknown key. */
    public static final int NO_VALUE = -1;

    public static final int SEVERE = 1;
    public static final int WARNING = 2;
    public static final int INFO = 3;
    public static final int FINE = 4;
    public static final int FINER = 5;
    public static final int FINEST = 6;

    private static final String ATTRIBUTES = "Verify's attributes";

    private Verify() {}

    // Choices. The search takes every alternative.

    public static boolean getBoolean() {
        return getBoolean(isOn("cg.boolean.false_first"));
    }

    public static boolean getBoolean(boolean falseFirst) {
        return (Hooks.choose(2, "getBoolean") == 1) == falseFirst;
    }

    public static boolean randomBool() {
        return getBoolean();
    }

    /** Both bounds are included, and may come in either order. */
    public static int getInt(int min, int max) {
        return Generators.interval(min, max, 1, "getInt");
    }

    /** From 0 to max, both included. */
    public static int random(int max) {
        return getInt(0, max);
    }

    public static int getIntFromList(int... values) {
        return values.length == 0 ? 0 : values[Generators.index(values.length, "getIntFromList")];
    }

    public static long getLongFromList(long... values) {
        return values.length == 0 ? 0 : values[Generators.index(values.length, "getLongFromList")];
    }

    public static float getFloatFromList(float... values) {
        return values.length == 0 ? 0 : values[Generators.index(values.length, "getFloatFromList")];
    }

    public static double getDoubleFromList(double... values) {
        return values.length == 0 ? 0 : values[Generators.index(values.length, "getDoubleFromList")];
    }

    /** The values of the generator that the setting {@code key.class} names. */
    public static int getInt(String key) {
        return Generators.namedInt(key);
    }

    /** The values of the generator that the setting {@code key.class} names. */
    public static double getDouble(String key) {
        return Generators.namedDouble(key);
    }

    /** Not supported: the search ends as incomplete. */
    public static Object getObject(String key) {
        Hooks.unsupported("Verify.getObject");
        return null;
    }

    /** Not supported: the search ends as incomplete. */
    public static Object randomObject(String className) {
        Hooks.unsupported("Verify.randomObject");
        return null;
    }

    /** The value with each set of {@code flips} bits, among its lowest {@code width}, inverted. */
    public static long getBitFlip(long value, int flips, int width) {
        return Generators.flipBits(value, flips, width);
    }

    public static long getBitFlip(long value, int flips) {
        return getBitFlip(value, flips, Long.SIZE);
    }

    public static int getBitFlip(int value, int flips) {
        return (int) getBitFlip(value, flips, Integer.SIZE);
    }

    public static short getBitFlip(short value, int flips) {
        return (short) getBitFlip(value, flips, Short.SIZE);
    }

    public static char getBitFlip(char value, int flips) {
        return (char) getBitFlip(value, flips, Character.SIZE);
    }

    public static byte getBitFlip(byte value, int flips) {
        return (byte) getBitFlip(value, flips, Byte.SIZE);
    }

    public static float getBitFlip(float value, int flips) {
        return Float.intBitsToFloat(getBitFlip(Float.floatToRawIntBits(value), flips));
    }

    public static double getBitFlip(double value, int flips) {
        return Double.longBitsToDouble(getBitFlip(Double.doubleToRawLongBits(value), flips));
    }

    public static boolean getBitFlip(boolean value) {
        return !value;
    }

    // Steering the search.

    /** Discards this path when the condition holds. */
    public static void ignoreIf(boolean condition) {
        if (condition && isOn("vm.verify.ignore_path")) {
            Hooks.discardPath();
        }
    }

    /** No other thread runs until the matching {@link #endAtomic}. */
    public static void beginAtomic() {
        if (isOn("cg.enable_atomic")) {
            Hooks.beginAtomic();
        }
    }

    public static void endAtomic() {
        if (isOn("cg.enable_atomic")) {
            Hooks.endAtomic();
        }
    }

    /** Ends the transition here, so that the state is stored and other threads may run. */
    public static void breakTransition(String reason) {
        Hooks.breakTransition();
    }

    /** Ends the transition with a choice from min to max. */
    public static int breakTransition(String reason, int min, int max) {
        return Generators.interval(min, max, 1, reason);
    }

    public static void terminateSearch() {
        Hooks.terminateSearch();
    }

    public static void assertTrue(boolean condition) {
        assertTrue("assertTrue failed", condition);
    }

    public static void assertTrue(String message, boolean condition) {
        if (!condition) {
            throw new AssertionError(message);
        }
    }

    // Hints for JPF's UserHeuristic. They would change only the order of the search, and cupper does not follow them.

    public static void interesting(boolean condition) {}

    public static void boring(boolean condition) {}

    public static void setHeuristicSearchValue(int value) {
        Hooks.setCounter("heuristic", ~value);
    }

    public static int getHeuristicSearchValue() {
        return ~Hooks.counter("heuristic");
    }

    public static void resetHeuristicSearchValue() {
        setHeuristicSearchValue(0);
    }

    // Numbers that survive backtracking. Counters and bits are stored inverted, so that an absent one reads as 0.

    public static int getCounter(int id) {
        return ~Hooks.counter("counter." + id);
    }

    public static void setCounter(int id, int value) {
        Hooks.setCounter("counter." + id, ~value);
    }

    public static void resetCounter(int id) {
        setCounter(id, 0);
    }

    public static int incrementCounter(int id) {
        String name = "counter." + id;
        int value = ~Hooks.counter(name) + 1;
        Hooks.setCounter(name, ~value);
        return value;
    }

    public static void putValue(String key, int value) {
        Hooks.setCounter("value." + key, value);
    }

    public static int getValue(String key) {
        return Hooks.counter("value." + key);
    }

    public static void setBitInBitSet(int id, int bit, boolean value) {
        Hooks.setCounter("bit." + id + "." + bit, value ? ~1 : ~0);
    }

    public static boolean getBitInBitSet(int id, int bit) {
        return ~Hooks.counter("bit." + id + "." + bit) != 0;
    }

    // Output that touches no state of the program.

    public static void print(String text) {
        Hooks.print(String.valueOf(text));
    }

    public static void print(String label, int value) {
        print(label + " : " + value);
    }

    public static void print(String label, boolean value) {
        print(label + " : " + value);
    }

    public static void print(String... texts) {
        for (String text : texts) {
            print(text);
        }
    }

    public static void println() {
        print("\n");
    }

    public static void println(String text) {
        print(text + "\n");
    }

    public static void threadPrint(String text) {
        print(Thread.currentThread().getName() + ": " + text);
    }

    public static void threadPrintln(String text) {
        threadPrint(text + "\n");
    }

    /** Prints severe messages and warnings. */
    public static void log(String logger, int level, String message) {
        if (level <= WARNING) {
            println((level == WARNING ? "[WARNING] " : "[SEVERE] ") + message);
        }
    }

    public static void log(String logger, int level, String message, String argument) {
        log(logger, level, message + argument);
    }

    public static void log(String logger, int level, String format, Object... arguments) {
        log(logger, level, String.format(format, arguments));
    }

    /** Prints what the program has printed on this path, if vm.path_output is set. */
    public static void printPathOutput(String title) {
        Hooks.printPathOutput(title);
    }

    public static void printPathOutput(boolean condition, String title) {
        if (condition) {
            printPathOutput(title);
        }
    }

    // Traces.

    /** Does nothing without a file. With one it is not supported: only errors get replay files. */
    public static void storeTrace(String file, String comment) {
        if (file != null) {
            Hooks.unsupported("Verify.storeTrace");
        }
    }

    public static void storeTraceIf(boolean condition, String file, String comment) {
        if (condition) {
            storeTrace(file, comment);
        }
    }

    public static void storeTraceAndTerminate(String file, String comment) {
        storeTrace(file, comment);
        terminateSearch();
    }

    public static void storeTraceAndTerminateIf(boolean condition, String file, String comment) {
        if (condition) {
            storeTraceAndTerminate(file, comment);
        }
    }

    // The mode and the configuration.

    public static boolean isRunningInJPF() {
        return Hooks.active();
    }

    public static boolean vmIsMatchingStates() {
        return Hooks.active() && isOn("cupper.matching");
    }

    public static boolean isTraceReplay() {
        return Hooks.setting("choice.use_trace") != null;
    }

    public static String getProperty(String key) {
        return Hooks.setting(key);
    }

    /** Each is "key=value". The program and its choice generators see the change; the search's options stay. */
    public static void setProperties(String... assignments) {
        for (String assignment : assignments) {
            int sign = assignment.indexOf('=');
            String key = (sign < 0 ? assignment : assignment.substring(0, sign)).trim();
            if (key.startsWith("listener") || key.equals("search.properties") || key.startsWith("vm.halt_on")) {
                Hooks.incomplete("Verify.setProperties cannot change " + key + " during the search");
            }
            Hooks.setSetting(key, sign < 0 ? "true" : assignment.substring(sign + 1).trim());
        }
    }

    public static boolean isCalledFromClass(String className) {
        StackTraceElement[] frames = new Throwable().getStackTrace();
        try {
            ClassLoader loader = ClassLoader.getSystemClassLoader();
            return frames.length > 2
                    && loader.loadClass(className).isAssignableFrom(loader.loadClass(frames[2].getClassName()));
        } catch (ClassNotFoundException unknown) {
            return false;
        }
    }

    // Marks for JPF's own tools, which have no effect on a search.

    public static void addComment(String comment) {}

    public static void atLabel(String label) {}

    public static void atLabel(int label) {}

    public static void instrumentPoint(String label) {}

    public static void instrumentPointDeep(String label) {}

    public static void instrumentPointDeepRecur(String label, int depth) {}

    public static long currentTimeMillis() {
        return System.currentTimeMillis();
    }

    /** Returns at once: spinning cannot be told from any other delay. */
    public static void busyWait(long duration) {}

    // Sharing. cupper derives it exactly, so there is nothing for a program to correct.

    public static boolean isShared(Object object) {
        return Hooks.isShared(object);
    }

    public static void setShared(Object object, boolean shared) {}

    public static void freezeSharedness(Object object, boolean freeze) {}

    // Test data.

    /** An object whose fields the text sets; choices such as {@code IntSet(1, 2)} give each alternative. */
    public static <T> T createFromJSON(Class<T> type, String json) {
        return type.cast(JsonObjects.create(type, json));
    }

    public static void writeObjectToFile(Object object, String file) {
        try (ObjectOutputStream stream = new ObjectOutputStream(new FileOutputStream(file))) {
            stream.writeObject(object);
        } catch (IOException failure) {
            throw new RuntimeException(failure);
        }
    }

    public static <T> T readObjectFromFile(Class<T> type, String file) {
        try (ObjectInputStream stream = new ObjectInputStream(new FileInputStream(file))) {
            return type.cast(stream.readObject());
        } catch (IOException | ClassNotFoundException failure) {
            throw new RuntimeException(failure);
        }
    }

    // Attributes are not supported. They are here so that a call is named, rather than taken for the program's error.

    public static void setObjectAttribute(Object object, int value) {
        Hooks.unsupported(ATTRIBUTES);
    }

    public static void addObjectAttribute(Object object, int value) {
        Hooks.unsupported(ATTRIBUTES);
    }

    public static int getObjectAttribute(Object object) {
        Hooks.unsupported(ATTRIBUTES);
        return 0;
    }

    public static int[] getObjectAttributes(Object object) {
        Hooks.unsupported(ATTRIBUTES);
        return null;
    }

    public static void setFieldAttribute(Object object, String field, int value) {
        Hooks.unsupported(ATTRIBUTES);
    }

    public static void addFieldAttribute(Object object, String field, int value) {
        Hooks.unsupported(ATTRIBUTES);
    }

    public static int getFieldAttribute(Object object, String field) {
        Hooks.unsupported(ATTRIBUTES);
        return 0;
    }

    public static int[] getFieldAttributes(Object object, String field) {
        Hooks.unsupported(ATTRIBUTES);
        return null;
    }

    public static void setElementAttribute(Object array, int index, int value) {
        Hooks.unsupported(ATTRIBUTES);
    }

    public static void addElementAttribute(Object array, int index, int value) {
        Hooks.unsupported(ATTRIBUTES);
    }

    public static int getElementAttribute(Object array, int index) {
        Hooks.unsupported(ATTRIBUTES);
        return 0;
    }

    public static int[] getElementAttributes(Object array, int index) {
        Hooks.unsupported(ATTRIBUTES);
        return null;
    }

    public static void setLocalAttribute(String variable, int value) {
        Hooks.unsupported(ATTRIBUTES);
    }

    public static void addLocalAttribute(String variable, int value) {
        Hooks.unsupported(ATTRIBUTES);
    }

    public static int getLocalAttribute(String variable) {
        Hooks.unsupported(ATTRIBUTES);
        return 0;
    }

    public static int[] getLocalAttributes(String variable) {
        Hooks.unsupported(ATTRIBUTES);
        return null;
    }

    private static boolean isOn(String key) {
        String value = Hooks.setting(key);
        return value == null || !value.equals("false");
    }
}
