// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The local is read only by an exception handler, so it is live throughout the try block.
import gov.nasa.jpf.vm.Verify;

public class LiveOnlyInHandler {
    public static void main(String[] args) {
        int chosen = Verify.getInt(0, 2);
        try {
            Verify.getBoolean(); // the state is stored and matched here
            throw new IllegalStateException();
        } catch (IllegalStateException expected) {
            assert chosen != 1;
        }
    }
}
