// mode: check
// expect: exception java.lang.AssertionError
// Its slot still has the object, but compiled code would not.
import java.lang.ref.WeakReference;

public class LocalOutOfScopeIsNoRoot {
    public static void main(String[] args) throws Exception {
        WeakReference<Object> reference;
        {
            Object gone = new Object();
            reference = new WeakReference<>(gone);
        }
        assert reference.get() != null;
    }
}
