// mode: check
// grade: basic
// options: --search dfs
// expect: exception java.lang.AssertionError
// The one failing choice lies far down a long path, at a state that has no mark of its own.
import gov.nasa.jpf.vm.Verify;

public class LongDiveComesBack {
    static int[] last = {0};

    public static void main(String[] args) {
        for (int step = 1; step <= 3000; step++) {
            if (Verify.getBoolean()) {
                Verify.ignoreIf(last[0] != step - 1);
                assert step != 1500;
                return;
            }
            last = new int[] {step};
        }
    }
}
