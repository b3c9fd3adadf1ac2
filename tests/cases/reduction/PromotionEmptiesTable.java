// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The conflict is learned behind a data choice, and the failing order leads through states stored before then.
import gov.nasa.jpf.vm.Verify;

public class PromotionEmptiesTable {
    static final Object lock = new Object();
    static int x;

    public static void main(String[] args) {
        new Thread(() -> {
            synchronized (lock) {
                x = 1;
                x = 0;
            }
        }).start();
        if (Verify.getBoolean()) {
            assert x == 0;
        }
    }
}
