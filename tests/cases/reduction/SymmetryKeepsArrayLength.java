// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Arrays of zeros from one site differ by their length.
import gov.nasa.jpf.vm.Verify;

public class SymmetryKeepsArrayLength {
    public static void main(String[] args) {
        byte[] zeros = new byte[Verify.getInt(1, 3)];
        Verify.getBoolean(); // the state is stored and matched here
        assert zeros.length != 2;
    }
}
