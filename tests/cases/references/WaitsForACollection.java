// mode: check
// expect: hang
// Nothing makes a collection come.
import java.lang.ref.WeakReference;

public class WaitsForACollection {
    public static void main(String[] args) throws Exception {
        WeakReference<Object> reference = new WeakReference<>(new Object());
        while (reference.get() != null) Thread.sleep(10);
    }
}
