// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Two paths differ only in a field of an object made during the search, which no frame refers to at either end.
import gov.nasa.jpf.vm.Verify;

public class StateKeepsWriteToYoungObject {
    static int[] box;

    public static void main(String[] args) {
        Verify.getBoolean();
        box = new int[1];
        int value = Verify.getInt(0, 1);
        box[0] = value;
        Verify.getInt(0, 1);
        assert box[0] == 0;
    }
}
