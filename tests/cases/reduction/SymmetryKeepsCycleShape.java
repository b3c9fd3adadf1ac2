// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Two boxes that point at each other, and two that each point at themselves, are different states.
import gov.nasa.jpf.vm.Verify;

public class SymmetryKeepsCycleShape {
    static class Box {
        int value;
        Box next;
    }

    public static void main(String[] args) {
        boolean crossed = Verify.getInt(0, 2) == 1;
        Box[] pair = new Box[2];
        for (int i = 0; i < 2; i++) {
            pair[i] = new Box();
        }
        for (int i = 0; i < 2; i++) {
            pair[i].next = pair[crossed ? 1 - i : i];
        }
        Verify.getBoolean(); // the state is stored and matched here
        assert pair[0].next == pair[0];
    }
}
