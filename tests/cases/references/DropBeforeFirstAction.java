// mode: check
// expect: exception java.lang.AssertionError
// A new thread drops the referent unseen, before its first visible action. The first look has already taught the
// search that references matter, so that write is never promoted.
import java.lang.ref.WeakReference;

public class DropBeforeFirstAction {
    static Object screen = new Object();
    static final WeakReference<Object> current = new WeakReference<>(screen);
    static volatile boolean isClosed;

    public static void main(String[] args) {
        new Thread(() -> {
            screen = null;
            isClosed = true;
        }).start();
        new WeakReference<>(new Object()).get();
        if (current.get() == null) assert isClosed;
    }
}
