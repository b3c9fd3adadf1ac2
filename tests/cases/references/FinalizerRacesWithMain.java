// mode: check
// expect: exception java.lang.AssertionError
// It runs in a thread of its own.
public class FinalizerRacesWithMain {
    static volatile boolean isClosed;

    @Override
    protected void finalize() {
        isClosed = true;
    }

    public static void main(String[] args) throws Exception {
        new FinalizerRacesWithMain();
        System.gc();
        assert isClosed;
    }
}
