// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Two states differ only in the thread's interrupt flag.
import gov.nasa.jpf.vm.Verify;

public class StateKeepsInterruptFlag {
    public static void main(String[] args) {
        if (Verify.getInt(0, 2) == 1) {
            Thread.currentThread().interrupt();
        }
        Verify.getBoolean(); // the state is stored and matched here
        assert !Thread.interrupted();
    }
}
