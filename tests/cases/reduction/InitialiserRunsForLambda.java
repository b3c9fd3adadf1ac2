// mode: check
// grade: basic
// expect: ok
// A lambda initialises its interface if that has a default method: before the origin, and on every path after it.
import gov.nasa.jpf.vm.Verify;

public class InitialiserRunsForLambda {
    static int count;

    interface Early {
        int ORDER = ++count;

        void run();

        default void skip() {}
    }

    interface Late {
        int ORDER = ++count;

        void run();

        default void skip() {}
    }

    public static void main(String[] args) {
        Early early = () -> {};
        assert count == 1;
        int choice = Verify.getInt(0, 2);
        Late late = () -> {};
        assert count == 2 : choice;
    }
}
