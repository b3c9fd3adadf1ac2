// mode: check
// grade: basic
// expect: ok
// The twin of BreakBeforeAtomicSection. Both writes are inside the section.
import gov.nasa.jpf.vm.Verify;

public class BreakBeforeAtomicSectionWithBothWrites {
    static int x;

    public static void main(String[] args) {
        new Thread(() -> {
            assert x == 0;
        }).start();
        Verify.beginAtomic();
        x = 1;
        x = 0;
        Verify.endAtomic();
    }
}
