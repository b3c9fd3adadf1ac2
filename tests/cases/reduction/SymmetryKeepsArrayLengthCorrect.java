// mode: check
// grade: basic
// expect: ok
// The twin of SymmetryKeepsArrayLength. No array has the rejected length.
import gov.nasa.jpf.vm.Verify;

public class SymmetryKeepsArrayLengthCorrect {
    public static void main(String[] args) {
        byte[] zeros = new byte[Verify.getInt(1, 3)];
        Verify.getBoolean(); // the state is stored and matched here
        assert zeros.length != 4;
    }
}
