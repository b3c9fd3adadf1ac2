// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The worker can see main's write only just before the path is discarded.
import gov.nasa.jpf.vm.Verify;

public class EndByIgnoreIf {
    static int x;

    public static void main(String[] args) {
        new Thread(() -> {
            assert x == 0;
        }).start();
        x = 1;
        Verify.ignoreIf(true);
    }
}
