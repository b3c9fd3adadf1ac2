// mode: run
import java.io.*;
import java.lang.invoke.SerializedLambda;
import java.util.*;
import java.util.function.*;

/** The call sites that cupper generates code for: lambdas with every adaptation, concatenation and record methods. */
public class LambdaLinkage {
    interface Action { Object run() throws Throwable; }

    static void show(String label, Action action) {
        try {
            System.out.println(label + " = " + action.run());
        } catch (Throwable e) {
            System.out.println(label + " ! " + e + " at " + e.getStackTrace()[0].getMethodName());
        }
    }

    interface Marker {}
    interface General<T> { Object make(T t); }
    interface Narrow { String make(String s); }
    interface Both extends General<String>, Narrow {}
    interface WithDefault { private int base() { return 4; } default IntSupplier supplier() { return () -> base() + 1; } static int s() { return 2; } }
    static class Parent { protected String who() { return "parent"; } }
    static class Child extends Parent { protected String who() { return "child"; } Supplier<String> up() { return super::who; } class In { In(int a) {} public String toString() { return "in"; } } }
    static class Noisy { static int count; public String toString() { return count++ == 0 ? null : "n" + count; } }
    record Empty() {}
    record Mixed(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t, List<Integer> l) implements Serializable {}
    record Checked(int low, int high) implements Serializable { Checked { if (low > high) throw new IllegalArgumentException("order"); } }
    static long wide(long a, double b) { return a + (long) b; }
    static <T extends Number & Comparable<T>> int order(T a, T b) { BiFunction<T, T, Integer> f = T::compareTo; return f.apply(a, b); }
    static String many(Object... all) { return Arrays.toString(all); }

    @SuppressWarnings("unchecked")
    static <T> T copy(T value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(value); }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] args) {
        BiFunction<Integer, Character, Object> widened = LambdaLinkage::wide;
        show("widened", () -> widened.apply(1, 'a'));
        show("null unboxed", () -> { try { return widened.apply(null, 'a'); } catch (NullPointerException e) { return e.getMessage(); } });
        show("polluted", () -> ((BiFunction) widened).apply("a", 'a'));
        show("result unboxed", () -> ((ToDoubleFunction<List<Integer>>) List::size).applyAsDouble(List.of(1)) + " " + ((LongSupplier) Optional.of(3)::get).getAsLong());
        show("dropped", () -> { ((LongConsumer) Long::reverse).accept(1); return 0; });
        show("bridges", () -> { Both both = s -> s + s; return ((General<String>) both).make("a") + ((Narrow) both).make("b"); });
        show("marker", () -> { Object marked = (Runnable & Marker & Serializable) () -> {}; return marked instanceof Marker; });
        show("private interface", () -> new WithDefault() {}.supplier().getAsInt() + ((IntSupplier) WithDefault::s).getAsInt());
        show("super", () -> new Child().up().get());
        show("arrays", () -> ((IntFunction<long[][]>) long[][]::new).apply(2).length + " " + ((UnaryOperator<int[]>) int[]::clone).apply(new int[3]).length);
        show("varargs", () -> ((BiFunction<Integer, String, String>) LambdaLinkage::many).apply(1, "b") + order(1, 2));
        show("unbound null", () -> { try { return ((Function<String, Integer>) String::length).apply(null); } catch (NullPointerException e) { return e.getMessage(); } });
        show("identity", () -> { Set<Object> seen = new HashSet<>(); for (int i = 0; i < 3; i++) { int k = i; seen.add((Runnable) () -> {}); seen.add((IntSupplier) () -> k); } return seen.size(); });
        long big = 1L << 40; double half = .5; char letter = 'q';
        show("serialized", () -> copy((Supplier<String> & Serializable) () -> "" + big + half + letter).get());
        show("serialized references", () -> copy(Comparator.<String>naturalOrder().thenComparing((Function<String, Integer> & Serializable) String::length)).compare("a", "b")
                + copy((Supplier<List<Object>> & Serializable) ArrayList::new).get().toString());
        show("serial form", () -> {
            Object lambda = (ToIntFunction<String> & Serializable) "abc"::indexOf;
            java.lang.reflect.Method replace = lambda.getClass().getDeclaredMethod("writeReplace");
            replace.setAccessible(true);
            return (SerializedLambda) replace.invoke(lambda);
        });
        show("not serializable", () -> { try { return copy((Runnable) () -> {}); } catch (NotSerializableException e) { return e.getMessage().startsWith("LambdaLinkage$$Lambda"); } });
        Object nothing = null; byte b = -1; float f = 1e10f; char[] chars = null;
        show("concatenation", () -> nothing + "\u0001" + b + '\u0002' + f + "\0é\uD83D\uDE00" + chars + new Noisy() + new Noisy() + -0.0 + Long.MIN_VALUE + (char) (letter + 1));
        Mixed mixed = new Mixed(true, b, letter, (short) -2, 3, big, Float.NaN, -0.0, null, List.of(1));
        show("record", () -> mixed + " " + mixed.hashCode() + mixed.equals(copy(mixed)) + mixed.equals(null) + new Empty() + new Empty().hashCode()
                + mixed.equals(new Mixed(true, b, letter, (short) -2, 3, big, Float.NaN, 0.0, null, List.of(1))) + copy(new Checked(1, 2)));
    }
}
