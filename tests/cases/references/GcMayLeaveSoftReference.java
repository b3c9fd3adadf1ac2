// mode: check
// expect: exception java.lang.AssertionError
// System.gc need not clear it.
import java.lang.ref.SoftReference;

public class GcMayLeaveSoftReference {
    public static void main(String[] args) throws Exception {
        SoftReference<Object> cache = new SoftReference<>(new Object());
        System.gc();
        assert cache.get() == null;
    }
}
