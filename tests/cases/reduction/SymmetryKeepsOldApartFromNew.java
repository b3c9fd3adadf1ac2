// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// A reference to a box from before the search, and one to an equal new box, are different states.
import gov.nasa.jpf.vm.Verify;

public class SymmetryKeepsOldApartFromNew {
    static class Box {
        int value;
    }

    static Box newBox() {
        return new Box();
    }

    public static void main(String[] args) {
        Box old = newBox();
        Box box = Verify.getInt(0, 2) == 1 ? old : newBox();
        Verify.getBoolean(); // the state is stored and matched here
        box.value++;
        assert old.value == 0;
    }
}
