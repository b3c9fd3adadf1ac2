// mode: check
// expect: ok
// While the reader has the lock and has seen the field set, nobody can drop it.
import java.lang.ref.WeakReference;

public class DropUnderTheReadersLock {
    static StringBuilder screen = new StringBuilder();
    static final WeakReference<StringBuilder> current = new WeakReference<>(screen);

    public static void main(String[] args) throws Exception {
        new Thread(() -> {
            synchronized (current) {
                screen = null;
            }
            System.gc();
        }).start();
        synchronized (current) {
            if (screen != null) current.get().length();
        }
    }
}
