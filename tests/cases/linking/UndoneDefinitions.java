// mode: check
// expect: ok
import gov.nasa.jpf.vm.Verify;
import java.lang.invoke.*;
import java.lang.reflect.Proxy;
import java.util.*;
import java.util.function.*;

/** Each path loads, links and interns for itself: nothing that an earlier path did may show. */
public class UndoneDefinitions {
    public static class Counter implements IntSupplier {
        static int count;
        public int getAsInt() { Number number = new Step(); return count += number.intValue(); }
    }

    public static class Step extends java.util.concurrent.atomic.AtomicInteger { public Step() { super(1); } }

    static byte[] bytesOf(String name) {
        try (var in = UndoneDefinitions.class.getResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        } catch (java.io.IOException e) {
            throw new AssertionError(e);
        }
    }

    static class Isolating extends ClassLoader {
        final List<String> defined = new ArrayList<>();

        Isolating() { super(null); }

        @Override protected Class<?> findClass(String name) {
            defined.add(name.substring(name.indexOf('$') + 1));
            byte[] bytes = bytesOf(name);
            return defineClass(name, bytes, 0, bytes.length);
        }

        boolean has(String name) { return findLoadedClass(name) != null; }
    }

    static int first(Class<?> type) throws Exception { return ((IntSupplier) type.getConstructor().newInstance()).getAsInt(); }

    public static void main(String[] args) throws Throwable {
        Isolating loader = new Isolating();
        MutableCallSite site = new MutableCallSite(MethodHandles.constant(int.class, -1));
        MethodHandle invoker = site.dynamicInvoker();
        int path = Verify.getInt(0, 2);

        assert !loader.has("UndoneDefinitions$Counter");
        Class<?> own = Class.forName("UndoneDefinitions$Counter", true, loader);
        assert loader.defined.equals(List.of("Counter", "Step")) : "verifying asks the loader on every path";
        assert first(own) == 1;
        assert first(MethodHandles.lookup().defineHiddenClass(bytesOf("UndoneDefinitions$Counter"), true).lookupClass()) == 1;

        assert new StringBuilder("se").append("en").toString().intern() == "seen";
        assert (int) invoker.invokeExact() == -1;
        site.setTarget(MethodHandles.constant(int.class, path));
        assert (int) invoker.invokeExact() == path;
        Class<?>[] types = {path == 1 ? IntSupplier.class : Supplier.class, Runnable.class};
        Object proxy = Proxy.newProxyInstance(loader, types, (self, method, values) -> path);
        assert path == (path == 1 ? ((IntSupplier) proxy).getAsInt() : (int) ((Supplier<?>) proxy).get());
    }
}
