// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The worker can see main's write only just before a false assumption discards the path.
import org.sosy_lab.sv_benchmarks.Verifier;

public class EndByAssume {
    static int x;

    public static void main(String[] args) {
        new Thread(() -> {
            assert x == 0;
        }).start();
        x = 1;
        Verifier.assume(false);
    }
}
