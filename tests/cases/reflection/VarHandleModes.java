// mode: run
import java.lang.invoke.*;
import java.nio.*;
import java.util.*;

/** Each access mode on each type and shape of variable, with conversions and refusals. */
public class VarHandleModes {
    interface Action { Object run() throws Throwable; }

    static void show(String label, Action action) {
        try {
            System.out.println(label + " = " + action.run());
        } catch (NullPointerException e) {
            System.out.println(label + " ! null pointer");
        } catch (Throwable e) {
            System.out.println(label + " ! " + e.toString().replaceAll("@.*", ""));
        }
    }

    boolean z; byte b = 127; char c = 65535; short s = -5; int i = 1; long j = -1; float f = 1; double d = Double.NaN;
    CharSequence text = "a"; final int fixed = 3;
    static long total;
    static class Lazy { static int value = 4; static { System.out.println("initialised"); } }

    static VarHandle field(String name, Class<?> type) throws ReflectiveOperationException {
        return MethodHandles.lookup().findVarHandle(VarHandleModes.class, name, type);
    }

    public static void main(String[] args) throws Throwable {
        VarHandleModes o = new VarHandleModes();
        VarHandle z = field("z", boolean.class), b = field("b", byte.class), c = field("c", char.class), s = field("s", short.class),
                i = field("i", int.class), j = field("j", long.class), f = field("f", float.class), d = field("d", double.class),
                text = field("text", CharSequence.class), fixed = field("fixed", int.class);
        show("z", () -> "" + (boolean) z.getAndBitwiseOr(o, true) + (boolean) z.getAndBitwiseXorAcquire(o, true) + z.compareAndSet(o, false, true) + o.z);
        show("b", () -> (byte) b.getAndAdd(o, (byte) 1) + " " + (long) b.get(o) + b.compareAndSet(o, (byte) -128, (byte) -1) + o.b + o.z);
        show("c", () -> (int) c.getAndAddRelease(o, (char) 2) + " " + (long) c.getOpaque(o));
        show("s", () -> (short) s.compareAndExchange(o, (short) -5, (byte) -6) + " " + (int) s.getAndBitwiseAnd(o, (short) 0xff0) + " " + o.s);
        show("i", () -> (int) i.getAndSet(o, 'a') + " " + (int) i.compareAndExchangeAcquire(o, 0, 1) + i.weakCompareAndSetPlain(o, 97, -2) + (long) i.getVolatile(o));
        show("j", () -> j.compareAndSet(o, -1, -2) + " " + (long) j.getAndAdd(o, -1) + " " + (long) j.compareAndExchange(o, -3L, 7) + " " + o.j);
        show("f", () -> (float) f.getAndAdd(o, .5f) + " " + f.compareAndSet(o, 1.5f, -0f) + f.compareAndSet(o, 0f, 1f) + (double) f.get(o));
        show("d", () -> d.compareAndSet(o, Double.NaN, 2.0) + " " + (double) d.getAndSet(o, 3) + o.d);
        show("text", () -> (String) text.getAndSet(o, new StringBuilder("b")) + text.compareAndSet(o, "b", null) + text.getAcquire(o));
        show("boxed", () -> { i.set(o, (Object) 8); return i.get(o); });
        show("result", () -> (String) text.getAndSet(o, "c"));
        show("after", () -> o.text);
        show("value", () -> { text.setRelease(o, new Object()); return 0; });
        show("holder", () -> (int) i.get("a"));
        show("null", () -> (int) i.get((VarHandleModes) null));
        show("narrowing", () -> (int) j.get(o));
        show("arity", () -> (int) i.get(o, 1));
        show("final", () -> { fixed.set(o, 1); return 0; });
        show("unsupported", () -> text.getAndAdd(o, "a"));
        show("exact", () -> (long) i.withInvokeExactBehavior().get(o));
        show("exact fits", () -> (int) i.withInvokeExactBehavior().get(o));
        show("about", () -> i.coordinateTypes() + " " + i.varType() + fixed.isAccessModeSupported(VarHandle.AccessMode.SET));
        show("as handle", () -> (int) i.toMethodHandle(VarHandle.AccessMode.GET_AND_ADD).invokeExact(o, 2) + " " + o.i);
        show("invoker", () -> MethodHandles.varHandleInvoker(VarHandle.AccessMode.GET, MethodType.methodType(Object.class, Object.class)).invoke(j, o));
        show("missing", () -> field("i", long.class));
        show("not static", () -> MethodHandles.lookup().findStaticVarHandle(VarHandleModes.class, "i", int.class));
        show("private", () -> MethodHandles.publicLookup().findVarHandle(String.class, "hash", int.class).getClass() == null);
        VarHandle total = MethodHandles.lookup().unreflectVarHandle(VarHandleModes.class.getDeclaredField("total"));
        show("static", () -> { total.getAndAdd(5); total.setVolatile((long) total.get() * 2); return VarHandleModes.total; });
        VarHandle lazy = MethodHandles.lookup().findStaticVarHandle(Lazy.class, "value", int.class);
        System.out.println("found");
        show("lazy", () -> (int) lazy.getAndAdd(1) + Lazy.value);

        VarHandle objects = MethodHandles.arrayElementVarHandle(Object[].class), longs = MethodHandles.arrayElementVarHandle(long[].class);
        String[] words = {"a", null};
        long[] numbers = {1, 2};
        show("element", () -> objects.compareAndSet(words, 1, null, "b") + Arrays.toString(words) + (long) longs.getAndBitwiseXor(numbers, 1, 3L) + numbers[1]);
        show("store", () -> { objects.setVolatile(words, 0, (Object) 1); return 0; });
        show("bounds", () -> (long) longs.get(numbers, 2));
        show("negative", () -> objects.get(words, -1));
        show("array type", () -> (long) longs.get(new int[4], 0));
        for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
            byte[] bytes = {1, -2, 3, -4, 5, 6, 7, 8, 9, 10};
            VarHandle shorts = MethodHandles.byteArrayViewVarHandle(short[].class, order), ints = MethodHandles.byteArrayViewVarHandle(int[].class, order),
                    doubles = MethodHandles.byteArrayViewVarHandle(double[].class, order), buffer = MethodHandles.byteBufferViewVarHandle(int[].class, order);
            show("view", () -> (int) shorts.get(bytes, 1) + " " + (short) shorts.get(bytes, 0) + " " + (int) ints.get(bytes, 3) + " " + (double) doubles.get(bytes, 2));
            show("view set", () -> { doubles.set(bytes, 1, -1.5); shorts.set(bytes, 8, (short) -2); return Arrays.toString(bytes); });
            show("view bounds", () -> (int) ints.get(bytes, 7));
            ByteBuffer direct = ByteBuffer.allocateDirect(16);
            show("buffer", () -> { buffer.set(direct, 4, 258); return (int) buffer.getAndAdd(direct, 4, 1) + " " + direct.getInt(4); });
        }
    }
}
