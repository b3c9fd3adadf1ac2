// mode: check
// grade: basic
// expect: ok
// The twin of InitialiserRunsOnEveryPath. Each path initialises the class from its own setting.
import gov.nasa.jpf.vm.Verify;

public class InitialiserRunsOnEveryPathAfresh {
    static int setting;

    static class Lazy {
        static int copy = setting;
    }

    public static void main(String[] args) {
        setting = Verify.getInt(1, 3);
        assert Lazy.copy == setting;
    }
}
