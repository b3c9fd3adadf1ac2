// mode: run
import java.lang.reflect.*;
import java.util.*;

/** Calls, fields and arrays through reflection, with every conversion and the wording of every refusal. */
public class ReflectiveAccess {
    interface Action { Object run() throws Throwable; }

    static void show(String label, Action action) {
        try {
            Object value = action.run();
            System.out.println(label + " = " + Arrays.deepToString(new Object[] {value}) + (value == null ? "" : value.getClass().getSimpleName()));
        } catch (InvocationTargetException e) {
            System.out.println(label + " threw " + e.getCause());
        } catch (NullPointerException e) {
            System.out.println(label + " ! null pointer");
        } catch (Throwable e) {
            System.out.println(label + " ! " + (e.getCause() instanceof NullPointerException ? e.getClass() : e));
        }
    }

    interface Greeter { default String greet() { return "default"; } static int twice(int x) { return 2 * x; } }
    abstract static class Base implements Greeter { abstract int id(); private int own() { return 1; } }
    static class Sample extends Base {
        boolean z = true; byte b = -3; char c = 'x'; short s = -300; int i = 7; volatile long j = 1L << 40;
        float f = -1.5f; volatile double d = 2.25; String text = "t"; final int fixed = Integer.parseInt("4");
        static final long CONSTANT = Long.parseLong("9"); static int[] numbers = {1};
        Sample() {}
        Sample(long j, String text) { if (j < 0) throw new IllegalStateException("negative"); this.j = j; }
        int id() { return 5; }
        private int own() { return 2; }
        static String all(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object o) { return "" + z + b + c + s + i + j + f + d + o; }
        static boolean z(boolean x) { return x; } static byte b(byte x) { return x; } static char c(char x) { return x; }
        static short s(short x) { return x; } static int i(int x) { return x; } static long j(long x) { return x; }
        static float f(float x) { return x; } static double d(double x) { return x; }
        static int count(String... words) { return words.length; }
    }
    static class Broken { static int value = 1 / Integer.parseInt("0"); static void call() {} }
    record Point(int x) {}
    enum Level { LOW }

    static final Object[] VALUES = {true, (byte) -1, 'A', (short) -2, 16777217, (1L << 53) + 1, 0.1f, 0.1, "text", null};
    static final Class<?>[] TYPES = {boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class};

    static Object unwrapped(Method method, Object receiver, Object... arguments) throws Throwable {
        try {
            return method.invoke(receiver, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    static String capitalised(Class<?> type) { return Character.toUpperCase(type.getName().charAt(0)) + type.getName().substring(1); }

    public static void main(String[] args) throws Exception {
        for (int k = 0; k < TYPES.length; k++) {
            String name = "zbcsijfd".substring(k, k + 1);
            Method method = Sample.class.getDeclaredMethod(name, TYPES[k]);
            Field field = Sample.class.getDeclaredField(name);
            Object array = Array.newInstance(TYPES[k], 1);
            Sample sample = new Sample();
            for (Object value : VALUES) {
                show("call " + name + " " + value, () -> method.invoke(null, new Object[] {value}));
                show("set " + name + " " + value, () -> { field.set(sample, value); return field.get(sample); });
                show("element " + name + " " + value, () -> { Array.set(array, 0, value); return Array.get(array, 0); });
            }
            for (int n = 0; n < TYPES.length; n++) {
                Class<?> type = TYPES[n];
                Object value = VALUES[n];
                String suffix = capitalised(type);
                show(name + " get" + suffix, () -> unwrapped(Field.class.getMethod("get" + suffix, Object.class), field, sample));
                show(name + " set" + suffix, () -> { unwrapped(Field.class.getMethod("set" + suffix, Object.class, type), field, sample, value); return field.get(sample); });
                show(name + "[] get" + suffix, () -> unwrapped(Array.class.getMethod("get" + suffix, Object.class, int.class), null, array, 0));
                show(name + "[] set" + suffix, () -> { unwrapped(Array.class.getMethod("set" + suffix, Object.class, int.class, type), null, array, 0, value); return array; });
            }
        }
        Sample sample = new Sample();
        Method id = Base.class.getDeclaredMethod("id");
        show("virtual", () -> id.invoke(sample));
        show("private", () -> Base.class.getDeclaredMethod("own").invoke(sample));
        show("default", () -> Greeter.class.getMethod("greet").invoke(sample));
        show("interface static", () -> Greeter.class.getMethod("twice", int.class).invoke(null, 4));
        show("native", () -> Object.class.getMethod("getClass").invoke("a"));
        show("of array", () -> Object.class.getMethod("equals", Object.class).invoke(new int[0], 1));
        show("wide", () -> Arrays.stream(Sample.class.getDeclaredMethods()).filter(m -> m.getName().equals("all")).findAny().get()
                .invoke("ignored", false, (byte) 1, 'c', (byte) 2, 'd', 5, 6L, 7f, null));
        show("varargs", () -> Sample.class.getDeclaredMethod("count", String[].class).invoke(null, (Object) new String[3]));
        show("wrong receiver", () -> id.invoke("a"));
        show("null receiver", () -> id.invoke(null));
        show("too many", () -> id.invoke(sample, 1));
        show("caller", () -> Class.class.getMethod("forName", String.class).invoke(null, "ReflectiveAccess$Point"));
        show("lookup", () -> ((java.lang.invoke.MethodHandles.Lookup) java.lang.invoke.MethodHandles.class.getMethod("lookup").invoke(null)).hasFullPrivilegeAccess());
        Constructor<Sample> constructor = Sample.class.getDeclaredConstructor(long.class, String.class);
        show("new", () -> constructor.newInstance(3, "a").j);
        show("new throws", () -> constructor.newInstance(-3, "a"));
        show("new mismatch", () -> constructor.newInstance(3, 4));
        show("new abstract", () -> Base.class.getDeclaredConstructor().newInstance());
        show("new enum", () -> { Constructor<?> c = Level.class.getDeclaredConstructors()[0]; c.setAccessible(true); return c.newInstance("A", 1); });
        show("initialiser", () -> Broken.class.getDeclaredMethod("call").invoke(null));
        show("initialiser again", () -> Broken.class.getDeclaredField("value").get(null));
        Field fixed = Sample.class.getDeclaredField("fixed"), text = Sample.class.getDeclaredField("text");
        show("final", () -> { fixed.set(sample, 1); return 0; });
        show("final short", () -> { fixed.setShort(sample, (short) 1); return 0; });
        show("final opened", () -> { fixed.setAccessible(true); fixed.setInt(sample, 1); return sample.fixed; });
        show("static final", () -> { Field f = Sample.class.getDeclaredField("CONSTANT"); f.setAccessible(true); f.setLong(null, 1); return 0; });
        show("record", () -> { Field f = Point.class.getDeclaredField("x"); f.setAccessible(true); f.set(new Point(1), 2); return 0; });
        show("static", () -> Sample.class.getDeclaredField("numbers").get("ignored"));
        show("wrong value", () -> { text.set(sample, 1); return 0; });
        show("get wrong holder", () -> text.get(1));
        show("set wrong holder", () -> { text.set(1, "a"); return 0; });
        show("setInt wrong holder", () -> { Sample.class.getDeclaredField("i").setInt(1, 2); return 0; });
        show("null holder", () -> text.get(null));
        show("reference as int", () -> text.getInt(sample));
        show("nested", () -> Array.newInstance(int[].class, 2, 1));
        show("nested negative", () -> Array.newInstance(int.class, 0, -1));
        show("nested none", () -> Array.newInstance(int.class, new int[0]));
        show("void", () -> Array.newInstance(void.class, 1, 1));
        show("length", () -> Array.getLength("a"));
        show("bounds", () -> Array.get(new int[1], 1));
        show("bounds of references", () -> Array.get(new String[1], -1));
        show("store", () -> { Array.set(new String[1], 0, 1); return 0; });
        show("int of references", () -> Array.getInt(new Integer[] {1}, 0));
        show("int into references", () -> { Array.setInt(new Integer[] {1}, 0, 1); return 0; });
    }
}
