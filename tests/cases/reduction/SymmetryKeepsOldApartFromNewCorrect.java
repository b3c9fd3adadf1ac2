// mode: check
// grade: basic
// expect: ok
// The twin of SymmetryKeepsOldApartFromNew. The old box is written at most once.
import gov.nasa.jpf.vm.Verify;

public class SymmetryKeepsOldApartFromNewCorrect {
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
        assert old.value <= 1;
    }
}
