// mode: check
// expect: ok
// Each runs once, after the weak references are cleared and before the phantom ones are.
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;

public class GcRunsFinalizers {
    static int count;
    static Object revived;

    @Override
    protected void finalize() {
        count++;
        revived = this;
    }

    public static void main(String[] args) throws Exception {
        new GcRunsFinalizers();
        new Thread(() -> {}).start();
        Object object = new GcRunsFinalizers(), kept = new GcRunsFinalizers();
        Reference<Object> weak = new WeakReference<>(object), phantom = new PhantomReference<>(object, null);
        object = null;
        System.gc();
        System.runFinalization();
        assert count == 2 && weak.get() == null && !phantom.refersTo(null);
        revived = null;
        System.gc();
        System.runFinalization();
        assert count == 2 && phantom.refersTo(null);
    }
}
