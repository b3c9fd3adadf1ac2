// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The states differ only in the upper half of a long local.
import gov.nasa.jpf.vm.Verify;

public class LiveOnlyInHighHalf {
    public static void main(String[] args) {
        long chosen = (long) Verify.getInt(0, 2) << 32;
        Verify.getBoolean(); // the state is stored and matched here
        assert chosen != 1L << 32;
    }
}
