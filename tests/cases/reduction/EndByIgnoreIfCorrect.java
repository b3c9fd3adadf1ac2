// mode: check
// grade: basic
// expect: ok
// The twin of EndByIgnoreIf. The path is discarded before the write.
import gov.nasa.jpf.vm.Verify;

public class EndByIgnoreIfCorrect {
    static int x;

    public static void main(String[] args) {
        new Thread(() -> {
            assert x == 0;
        }).start();
        Verify.ignoreIf(true);
        x = 1;
    }
}
