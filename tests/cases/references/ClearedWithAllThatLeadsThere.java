// mode: check
// expect: ok
// Once one reference is cleared, no other can give its referent back.
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;

public class ClearedWithAllThatLeadsThere {
    public static void main(String[] args) throws Exception {
        Object[] outer = {new Object()};
        WeakReference<Object> inner = new WeakReference<>(outer[0]), twin = new WeakReference<>(outer[0]);
        SoftReference<Object[]> way = new SoftReference<>(outer);
        WeakReference<Object> other = new WeakReference<>(new Object());
        outer = null;
        if (inner.refersTo(null)) assert twin.get() == null && way.get() == null;
    }
}
