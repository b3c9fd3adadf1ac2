// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Backtracking undoes the initialisation, so an instruction that ran on an earlier path must start it again.
import gov.nasa.jpf.vm.Verify;

public class InitialiserRunsOnEveryPath {
    static int setting;

    static class Lazy {
        static int copy = setting;
    }

    public static void main(String[] args) {
        setting = Verify.getInt(1, 3);
        assert Lazy.copy != 2;
    }
}
