// mode: check
// grade: basic
// expect: ok
// The twin of StateKeepsInterruptFlag. Asking has cleared the flag.
import gov.nasa.jpf.vm.Verify;

public class StateKeepsInterruptFlagCorrect {
    public static void main(String[] args) {
        if (Verify.getInt(0, 2) == 1) {
            Thread.currentThread().interrupt();
        }
        Verify.getBoolean(); // the state is stored and matched here
        Thread.interrupted();
        assert !Thread.interrupted();
    }
}
