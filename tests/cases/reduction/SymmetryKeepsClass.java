// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// Objects without fields, cloned at one site, differ by their class.
import gov.nasa.jpf.vm.Verify;

public class SymmetryKeepsClass {
    static class Shape implements Cloneable {
        Object copy() throws CloneNotSupportedException {
            return clone();
        }
    }

    static class Round extends Shape {}

    public static void main(String[] args) throws CloneNotSupportedException {
        Shape[] models = {new Shape(), new Round(), new Shape()};
        Object copy = models[Verify.getInt(0, 2)].copy();
        Verify.getBoolean(); // the state is stored and matched here
        assert !(copy instanceof Round);
    }
}
