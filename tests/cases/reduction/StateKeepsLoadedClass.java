// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Two states differ only in whether a loader has been recorded for a class.
import gov.nasa.jpf.vm.Verify;

public class StateKeepsLoadedClass {
    static class Loader extends ClassLoader {
        boolean has(String name) {
            return findLoadedClass(name) != null;
        }
    }

    public static void main(String[] args) throws ClassNotFoundException {
        Loader loader = new Loader();
        Class.forName("java.lang.String", false, loader);
        loader.loadClass("java.util.BitSet");
        if (Verify.getBoolean()) Class.forName("java.util.BitSet", false, loader);
        Verify.getBoolean();
        assert !loader.has("java.util.BitSet");
    }
}
