// mode: check
// grade: basic
// expect: ok
// The twin of LiveOnlyAcrossBackEdge. The local never has the rejected value.
import gov.nasa.jpf.vm.Verify;

public class LiveOnlyAcrossBackEdgeCorrect {
    public static void main(String[] args) {
        int chosen = 0;
        for (int turn = 0; turn < 2; turn++) {
            assert chosen != 3;
            chosen = Verify.getInt(0, 2);
            Verify.getBoolean(); // the state is stored and matched here
        }
    }
}
