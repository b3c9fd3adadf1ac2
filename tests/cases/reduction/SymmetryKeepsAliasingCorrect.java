// mode: check
// grade: basic
// expect: ok
// The twin of SymmetryKeepsAliasing. The second box is never written twice, whatever the aliasing.
import gov.nasa.jpf.vm.Verify;

public class SymmetryKeepsAliasingCorrect {
    static class Box {
        int value;
    }

    static Box newBox() {
        return new Box();
    }

    public static void main(String[] args) {
        Box[] pair = new Box[2];
        boolean aliased = Verify.getInt(0, 2) == 1;
        pair[0] = newBox();
        pair[1] = aliased ? pair[0] : newBox();
        Verify.getBoolean(); // the state is stored and matched here
        pair[0].value++;
        assert pair[1].value <= 1;
    }
}
