// mode: check
// grade: basic
// options: --search dfs
// expect: exception java.lang.AssertionError
// Running on from a mark takes fewer fingerprints than the dive did, so a long queue gets other pins. It is still the
// same path.
import gov.nasa.jpf.vm.Verify;
import java.util.LinkedList;

public class LongDiveWithPins {
    public static void main(String[] args) {
        Verify.getBoolean();
        LinkedList<Object> queue = new LinkedList<>();
        for (int i = 0; i < 100; i++) queue.add(new Object());
        for (int step = 1; step <= 1200; step++) {
            if (Verify.getBoolean()) {
                assert step != 1100;
                return;
            }
            for (int turn = 0; turn < 2; turn++) {
                queue.add(queue.poll());
                Verify.breakTransition("turned");
            }
        }
    }
}
