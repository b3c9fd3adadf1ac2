// mode: check
// expect: exception java.lang.AssertionError
// A young collection takes some garbage and leaves the rest.
import java.lang.ref.WeakReference;

public class OneReferentGoesAlone {
    public static void main(String[] args) throws Exception {
        WeakReference<Object> old = new WeakReference<>(new Object()), young = new WeakReference<>(new Object());
        if (young.get() == null) assert old.get() == null;
    }
}
