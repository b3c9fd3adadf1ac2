// mode: check
// expect: exception java.lang.AssertionError
// The flag is set first, so the collection may come too early.
import java.lang.ref.WeakReference;

public class GcBeforeTheDrop {
    static Object screen = new Object();
    static final WeakReference<Object> current = new WeakReference<>(screen);
    static volatile boolean isClosed;

    public static void main(String[] args) throws Exception {
        Thread closer = new Thread(() -> {
            isClosed = true;
            screen = null;
        });
        closer.start();
        if (isClosed) {
            System.gc();
            assert current.get() == null;
        }
    }
}
