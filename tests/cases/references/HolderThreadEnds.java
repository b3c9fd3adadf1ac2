// mode: check
// expect: exception java.lang.NullPointerException
// Only another thread's frame has the referent.
import java.lang.ref.WeakReference;

public class HolderThreadEnds {
    static volatile WeakReference<StringBuilder> current;
    static volatile boolean isSeen;

    public static void main(String[] args) throws Exception {
        new Thread(() -> {
            StringBuilder own = new StringBuilder();
            current = new WeakReference<>(own);
            while (!isSeen) {}
        }).start();
        while (current == null) {}
        isSeen = true;
        current.get().length();
    }
}
