// mode: check
// expect: exception java.lang.AssertionError
// Under `any` it may run out however long it is.
public class DeadlineLoopRunsOutUnderAny {
    static volatile boolean done;

    public static void main(String[] args) throws Exception {
        new Thread(() -> done = true).start();
        long start = System.nanoTime();
        while (!done && System.nanoTime() - start < 5000_000_000L) {
            Thread.yield();
        }
        assert done;
    }
}
