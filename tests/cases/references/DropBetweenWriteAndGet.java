// mode: check
// expect: exception java.lang.NullPointerException
// The strong reference goes only after the reader's last visible action, and nobody else reads that field.
import java.lang.ref.WeakReference;

public class DropBetweenWriteAndGet {
    static StringBuilder screen = new StringBuilder();
    static final WeakReference<StringBuilder> current = new WeakReference<>(screen);
    static volatile boolean isOpen;

    public static void main(String[] args) throws Exception {
        Thread closer = new Thread(() -> {
            if (isOpen) screen = null;
        });
        closer.start();
        isOpen = true;
        current.get().length();
    }
}
