// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The value is in no local: it waits on the operand stack of a caller.
import gov.nasa.jpf.vm.Verify;

public class LiveOnlyOnCallerStack {
    static int zero() {
        Verify.getBoolean(); // the state is stored and matched here
        return 0;
    }

    public static void main(String[] args) {
        assert Verify.getInt(0, 2) + zero() != 1;
    }
}
