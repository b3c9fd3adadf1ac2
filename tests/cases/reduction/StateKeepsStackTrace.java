// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Two states differ only in the stack trace of an exception.
import gov.nasa.jpf.vm.Verify;

public class StateKeepsStackTrace {
    static Exception make() {
        return new Exception();
    }

    static Exception first() {
        return make();
    }

    static Exception second() {
        return make();
    }

    public static void main(String[] args) {
        Exception made = Verify.getBoolean() ? second() : first();
        Verify.getBoolean();
        assert made.getStackTrace()[1].getMethodName().equals("first");
    }
}
