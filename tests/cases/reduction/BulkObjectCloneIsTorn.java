// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The middle field is written last, so only a clone taken field by field has it without the others.
public class BulkObjectCloneIsTorn {
    static class Triple implements Cloneable {
        int first, middle, last;

        void fill() {
            first = 1;
            last = 1;
            middle = 1;
        }

        Triple snapshot() throws CloneNotSupportedException {
            return (Triple) clone();
        }
    }

    public static void main(String[] args) throws CloneNotSupportedException {
        Triple triple = new Triple();
        new Thread(triple::fill).start();
        Triple copy = triple.snapshot();
        assert copy.middle == 0 || copy.first + copy.last == 2;
    }
}
