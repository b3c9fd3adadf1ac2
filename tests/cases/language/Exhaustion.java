// mode: run
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;

/** Running out of stack by several routes, and what the collector does for weak maps and cleaners. */
public class Exhaustion {
    static class Loop { @Override public String toString() { return "" + this; } }
    static class Deep { static int value = recurse(0); }
    static int recurse(int depth) { return recurse(depth + 1) + 1; }
    static void reflect() throws Exception { Exhaustion.class.getDeclaredMethod("reflect").invoke(null); }

    static void overflows(Callable<?> action) {
        try {
            action.call();
        } catch (Throwable e) {
            Throwable root = e;
            while (root.getCause() != null) root = root.getCause();
            System.out.println(e.getClass() + " " + root.getClass());
        }
    }

    static boolean eventually(Callable<Boolean> condition) throws Exception {
        for (int i = 0; i < 100 && !condition.call(); i++) {
            System.gc();
            Thread.sleep(5);
        }
        return condition.call();
    }

    public static void main(String[] args) throws Exception {
        overflows(() -> new Loop().toString());
        overflows(() -> Deep.value);
        overflows(() -> Deep.value);
        overflows(() -> { List<Object> self = new ArrayList<>(); self.add(self); return self.hashCode(); });
        overflows(() -> { reflect(); return 0; });
        overflows(() -> new long[2][Integer.MAX_VALUE]);
        overflows(() -> "ab".repeat(Integer.MAX_VALUE));
        Thread thread = new Thread(() -> recurse(0));
        thread.setUncaughtExceptionHandler((t, e) -> System.out.println(e + " " + e.getStackTrace().length));
        thread.start();
        thread.join();

        Map<Object, String> weak = new WeakHashMap<>();
        weak.put(new Object(), "dies");
        weak.put(args, "lives");
        System.out.println(eventually(() -> weak.size() == 1) + " " + weak.values());
        Object local = new Object();
        Reference<Object> toLocal = new WeakReference<>(local);
        System.gc();
        System.out.println(toLocal.get() != null);
        local = null;
        System.out.println(eventually(() -> toLocal.refersTo(null)));
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<Object> phantom = new PhantomReference<>(new Object(), queue), soft = new SoftReference<>(new int[9]);
        System.out.println(eventually(() -> phantom.refersTo(null)) + " " + (queue.remove(1000) == phantom) + " " + (soft.get() != null));
        CountDownLatch cleaned = new CountDownLatch(1);
        Cleaner cleaner = Cleaner.create();
        cleaner.register(new Object(), cleaned::countDown);
        System.out.println(eventually(() -> cleaned.getCount() == 0));
        Reference.reachabilityFence(args);
        Reference.reachabilityFence(cleaner);
    }
}
