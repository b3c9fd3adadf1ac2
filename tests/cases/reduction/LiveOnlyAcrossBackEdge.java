// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The local is read only earlier in the loop, so it is live by way of the back edge.
import gov.nasa.jpf.vm.Verify;

public class LiveOnlyAcrossBackEdge {
    public static void main(String[] args) {
        int chosen = 0;
        for (int turn = 0; turn < 2; turn++) {
            assert chosen != 1;
            chosen = Verify.getInt(0, 2);
            Verify.getBoolean(); // the state is stored and matched here
        }
    }
}
