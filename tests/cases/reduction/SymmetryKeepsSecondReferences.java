// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The two states have the same objects on the same shortest paths. They differ only in where a longer path leads.
import gov.nasa.jpf.vm.Verify;

public class SymmetryKeepsSecondReferences {
    static Object[] twins;
    static Object[][] far;

    static void build(int chosen) {
        twins = new Object[2];
        for (int i = 0; i < twins.length; i++) twins[i] = new Object();
        far = new Object[][] {{twins[chosen]}};
    }

    public static void main(String[] args) {
        build(Verify.getInt(0, 1));
        Verify.breakTransition("built");
        assert far[0][0] == twins[0];
    }
}
