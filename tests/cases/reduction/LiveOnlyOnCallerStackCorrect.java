// mode: check
// grade: basic
// expect: ok
// The twin of LiveOnlyOnCallerStack. The sum never has the rejected value.
import gov.nasa.jpf.vm.Verify;

public class LiveOnlyOnCallerStackCorrect {
    static int zero() {
        Verify.getBoolean(); // the state is stored and matched here
        return 0;
    }

    public static void main(String[] args) {
        assert Verify.getInt(0, 2) + zero() != 3;
    }
}
