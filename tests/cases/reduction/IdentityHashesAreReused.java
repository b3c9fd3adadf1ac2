// mode: check
// grade: basic
// options: --depth-limit 100
// expect: ok
// A loop that hashes new objects stays finite, and two live ones never share a hash.
import gov.nasa.jpf.vm.Verify;

public class IdentityHashesAreReused {
    static volatile Object held = new Object();

    public static void main(String[] args) {
        Verify.getBoolean();
        while (true) {
            Object fresh = new Object();
            assert fresh.hashCode() != held.hashCode();
            held = fresh;
            Verify.breakTransition("hashed");
        }
    }
}
