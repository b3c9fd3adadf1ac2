// mode: check
// expect: exception java.lang.NullPointerException
// Memory may run short between the two calls.
import java.lang.ref.SoftReference;

public class SoftReferenceReadTwice {
    public static void main(String[] args) throws Exception {
        SoftReference<StringBuilder> cache = new SoftReference<>(new StringBuilder());
        if (cache.get() != null) cache.get().length();
    }
}
