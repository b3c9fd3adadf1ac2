// mode: check
// expect: exception java.lang.AssertionError
// The race reaches all that the published object does.
public class NestedObjectIsHalfBuilt {
    static class Outer {
        Inner inner = new Inner();
    }

    static class Inner {
        int[] values = {1, 2};
    }

    static Outer shared;

    public static void main(String[] args) throws Exception {
        both(() -> shared = new Outer(), () -> {
            Outer outer = shared;
            Inner inner = outer == null ? null : outer.inner;
            int[] values = inner == null ? null : inner.values;
            assert values == null || values[1] == 2;
        });
    }

    static void both(Runnable theirs, Runnable mine) throws InterruptedException {
        Thread other = new Thread(theirs);
        other.start();
        mine.run();
        other.join();
    }
}
