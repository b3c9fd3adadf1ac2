// mode: check
// expect: exception java.lang.NullPointerException
// Once the other thread has dropped the only strong reference, a collection between the two calls of get clears the weak one.
import java.lang.ref.WeakReference;

public class WeakListenerReadTwice {
    static volatile StringBuilder screen = new StringBuilder("home");
    static final WeakReference<StringBuilder> current = new WeakReference<>(screen);

    public static void main(String[] args) throws Exception {
        Thread closer = new Thread(() -> {
            screen = null;
            System.gc();
        });
        closer.start();
        if (current.get() != null) current.get().length();
        closer.join();
    }
}
