// mode: check
// expect: ok
// System.gc clears a weak reference to an unreachable object.
import java.lang.ref.WeakReference;

public class GcClearsWeakReference {
    public static void main(String[] args) {
        WeakReference<Object> reference = new WeakReference<>(new Object());
        System.gc();
        assert reference.get() == null;
    }
}
