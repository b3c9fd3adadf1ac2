// mode: check
// grade: basic
// expect: ok
// The twin of BulkObjectCloneIsTorn. The clone and the writes hold one lock.
public class BulkObjectCloneUnderLock {
    static class Triple implements Cloneable {
        int first, middle, last;

        synchronized void fill() {
            first = 1;
            last = 1;
            middle = 1;
        }

        synchronized Triple snapshot() throws CloneNotSupportedException {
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
