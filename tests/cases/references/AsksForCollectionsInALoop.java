// mode: check
// expect: ok
// The first one after the holder has ended is enough.
import java.lang.ref.WeakReference;

public class AsksForCollectionsInALoop {
    public static void main(String[] args) throws Exception {
        Object[] holder = {new Object()};
        WeakReference<Object> reference = new WeakReference<>(holder[0]);
        new Thread(() -> holder[0] = null).start();
        while (reference.get() != null) {
            System.gc();
            Thread.sleep(10);
        }
    }
}
