// mode: check
// grade: basic
// expect: ok
// The twin of LiveOnlyInHighHalf. The local never has the rejected value.
import gov.nasa.jpf.vm.Verify;

public class LiveOnlyInHighHalfCorrect {
    public static void main(String[] args) {
        long chosen = (long) Verify.getInt(0, 2) << 32;
        Verify.getBoolean(); // the state is stored and matched here
        assert chosen != 3L << 32;
    }
}
