// mode: run
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.util.*;
import java.util.function.*;

/** Every kind of direct method handle, failed lookups, call sites, and the JDK's bootstraps called by hand. */
public class HandleKinds {
    interface Action { Object run() throws Throwable; }

    static void show(String label, Action action) {
        try {
            System.out.println(label + " = " + action.run());
        } catch (ReflectiveOperationException | NullPointerException e) {
            System.out.println(label + " ! " + e.getClass());
        } catch (Throwable e) {
            System.out.println(label + " ! " + e);
        }
    }

    interface Named { default String name() { return "named"; } private int secret() { return 9; } static int one() { return 1; } }
    abstract static class Base implements Named { abstract long id(); }
    static class Leaf extends Base { volatile double weight; static String label = "l"; final int fixed = 1; Leaf(double w) { weight = w; } long id() { return 3; } }
    static class Late { static { System.out.println("late"); } static int get() { return 1; } }
    @Override public String toString() { return "own"; }
    static int fail(int x) { throw new IllegalStateException("x" + x); }
    static boolean below(int i, int n) { return i < n; }
    static int next(int i, int n) { return i + 2; }
    static String join(Object... parts) { return Arrays.toString(parts); }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup l = MethodHandles.lookup();
        Leaf leaf = (Leaf) l.findConstructor(Leaf.class, methodType(void.class, double.class)).invokeExact(2.5);
        show("virtual", () -> (long) l.findVirtual(Base.class, "id", methodType(long.class)).invoke(leaf));
        show("inherited default", () -> l.findVirtual(Base.class, "name", methodType(String.class)).invoke(leaf));
        show("interface", () -> l.findVirtual(Named.class, "name", methodType(String.class)).invoke(leaf));
        show("private interface", () -> l.findVirtual(Named.class, "secret", methodType(int.class)).invoke(leaf));
        show("object of interface", () -> l.findVirtual(List.class, "toString", methodType(String.class)).invoke(List.of(1)));
        show("static interface", () -> l.findStatic(Named.class, "one", methodType(int.class)).invoke());
        show("special", () -> l.findSpecial(Object.class, "toString", methodType(String.class), HandleKinds.class).invoke(new HandleKinds()).toString().startsWith("HandleKinds@"));
        show("clone", () -> ((int[]) l.findVirtual(int[].class, "clone", methodType(Object.class)).invoke(new int[2])).length);
        show("native", () -> l.findStatic(Double.class, "doubleToRawLongBits", methodType(long.class, double.class)).invoke(1));
        show("fields", () -> { l.findSetter(Leaf.class, "weight", double.class).invoke(leaf, 4); return l.findGetter(Leaf.class, "weight", double.class).invoke(leaf); });
        show("statics", () -> { l.findStaticSetter(Leaf.class, "label", String.class).invoke("m"); return l.unreflectGetter(Leaf.class.getDeclaredField("label")).invoke(); });
        MethodHandle late = l.findStatic(Late.class, "get", methodType(int.class));
        System.out.println("found");
        show("late", () -> (int) late.invokeExact());
        show("reveal", () -> l.revealDirect(late) + " " + l.revealDirect(l.unreflect(Base.class.getMethod("name"))) + " "
                + l.revealDirect(l.findVirtual(String.class, "length", methodType(int.class))) + MethodHandles.reflectAs(java.lang.reflect.Method.class, late));
        show("caller", () -> l.findStatic(Class.class, "forName", methodType(Class.class, String.class)).invoke("HandleKinds"));
        show("invoker", () -> l.findVirtual(MethodHandle.class, "invokeExact", methodType(int.class)).invoke(late));
        show("reflective invoke", () -> { try { return MethodHandle.class.getMethod("invoke", Object[].class).invoke(late, (Object) null); }
                catch (java.lang.reflect.InvocationTargetException e) { return e.getCause().getClass(); } });
        show("missing", () -> l.findVirtual(Leaf.class, "id", methodType(int.class)));
        show("not static", () -> l.findStatic(Leaf.class, "id", methodType(long.class)));
        show("not virtual", () -> l.findVirtual(Late.class, "get", methodType(int.class)));
        show("final field", () -> l.findSetter(Leaf.class, "fixed", int.class));
        show("private", () -> l.findVirtual(String.class, "isLatin1", methodType(boolean.class)));
        show("package", () -> MethodHandles.publicLookup().findStatic(HandleKinds.class, "fail", methodType(int.class, int.class)));
        show("abstract", () -> l.findConstructor(Base.class, methodType(void.class)).invoke());
        show("null", () -> l.findVirtual(Base.class, "id", methodType(long.class)).invoke((Base) null));
        show("inexact", () -> (long) late.invokeExact());
        show("cast", () -> l.findVirtual(Base.class, "id", methodType(long.class)).invoke((Object) "a"));

        MethodHandle fail = l.findStatic(HandleKinds.class, "fail", methodType(int.class, int.class));
        MethodHandle below = l.findStatic(HandleKinds.class, "below", methodType(boolean.class, int.class, int.class));
        MethodHandle join = l.findStatic(HandleKinds.class, "join", methodType(String.class, Object[].class));
        show("catch", () -> MethodHandles.catchException(fail, IllegalStateException.class,
                MethodHandles.dropArguments(MethodHandles.identity(int.class), 0, IllegalStateException.class)).invoke(4));
        show("finally", () -> MethodHandles.tryFinally(fail, MethodHandles.dropArguments(MethodHandles.identity(int.class), 0, Throwable.class)).invoke(5));
        show("loop", () -> MethodHandles.whileLoop(null, below, l.findStatic(HandleKinds.class, "next", methodType(int.class, int.class, int.class))).invoke(7));
        show("switch", () -> MethodHandles.tableSwitch(fail, fail, MethodHandles.identity(int.class)).invoke(1));
        show("bound", () -> MethodHandles.insertArguments(join.asCollector(Object[].class, 5).asType(methodType(String.class, long.class, float.class,
                double.class, char.class, byte.class)), 0, 1L, 2f, 3.0, 'c').invoke((byte) 5) + " " + join.invokeWithArguments(1, 2) + join.invoke("a", 1.5));
        MethodHandle guarded = MethodHandles.guardWithTest(MethodHandles.insertArguments(below, 1, 1000), MethodHandles.identity(int.class), fail);
        show("often", () -> { int sum = 0; for (int i = 0; i < 1000; i++) sum += (int) guarded.invokeExact(i); return sum; });
        for (CallSite site : List.of(new MutableCallSite(late), new VolatileCallSite(late))) {
            MethodHandle invoker = site.dynamicInvoker();
            show("site", () -> { int before = (int) invoker.invokeExact(); site.setTarget(MethodHandles.constant(int.class, 8)); return before + " " + invoker.invoke(); });
        }
        SwitchPoint point = new SwitchPoint();
        MethodHandle switched = point.guardWithTest(late, MethodHandles.zero(int.class));
        show("switch point", () -> { Object before = switched.invoke(); SwitchPoint.invalidateAll(new SwitchPoint[] {point}); return before + " " + switched.invoke(); });
        show("proxy", () -> MethodHandleProxies.asInterfaceInstance(IntSupplier.class, late).getAsInt());
        show("metafactory", () -> ((IntUnaryOperator) LambdaMetafactory.metafactory(l, "applyAsInt", methodType(IntUnaryOperator.class, int.class),
                methodType(int.class, int.class), l.findStatic(HandleKinds.class, "next", methodType(int.class, int.class, int.class)),
                methodType(int.class, int.class)).getTarget().invoke(3)).applyAsInt(0));
        show("concatenation", () -> StringConcatFactory.makeConcatWithConstants(l, "c", methodType(String.class, int.class, Object.class), "\1-\2-\1", "k").getTarget().invoke(1, 2.0));
    }
}
