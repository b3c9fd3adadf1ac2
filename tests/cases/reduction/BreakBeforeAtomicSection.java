// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The reader can come between the first write and the section that undoes it.
import gov.nasa.jpf.vm.Verify;

public class BreakBeforeAtomicSection {
    static int x;

    public static void main(String[] args) {
        new Thread(() -> {
            assert x == 0;
        }).start();
        x = 1;
        Verify.beginAtomic();
        x = 0;
        Verify.endAtomic();
    }
}
