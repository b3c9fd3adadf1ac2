// mode: check
// grade: basic
// expect: ok
// The twin of EndByAssume. The path is discarded before the write.
import org.sosy_lab.sv_benchmarks.Verifier;

public class EndByAssumeCorrect {
    static int x;

    public static void main(String[] args) {
        new Thread(() -> {
            assert x == 0;
        }).start();
        Verifier.assume(false);
        x = 1;
    }
}
