// mode: check
// grade: basic
// expect: ok
// The twin of LiveOnlyInHandler. The local never has the rejected value.
import gov.nasa.jpf.vm.Verify;

public class LiveOnlyInHandlerCorrect {
    public static void main(String[] args) {
        int chosen = Verify.getInt(0, 2);
        try {
            Verify.getBoolean(); // the state is stored and matched here
            throw new IllegalStateException();
        } catch (IllegalStateException expected) {
            assert chosen != 3;
        }
    }
}
