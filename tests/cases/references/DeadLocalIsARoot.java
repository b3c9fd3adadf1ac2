// mode: check
// expect: ok
// A variable in scope keeps its object though nothing reads it again: before the origin, after it, and in a spin.
import java.lang.ref.WeakReference;

public class DeadLocalIsARoot {
    static volatile WeakReference<Object> second;
    static volatile boolean isDone;
    static byte[] garbage;

    public static void main(String[] args) throws Exception {
        Object early = new Object();
        WeakReference<Object> first = new WeakReference<>(early);
        for (int i = 0; i < 50; i++) garbage = new byte[1 << 20];
        garbage = null;
        System.gc();
        Thread holder = new Thread(() -> {
            Object late = new Object();
            second = new WeakReference<>(late);
            while (!isDone) {}
        });
        holder.start();
        while (second == null) {}
        System.gc();
        assert first.get() != null && second.get() != null;
        isDone = true;
    }
}
