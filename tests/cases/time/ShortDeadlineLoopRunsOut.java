// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// prints: the threads run on for
// A loop that watches the clock is a timed wait, and this one is within the allowance.
public class ShortDeadlineLoopRunsOut {
    static volatile boolean done;

    public static void main(String[] args) throws Exception {
        new Thread(() -> done = true).start();
        long start = System.nanoTime();
        while (!done && System.nanoTime() - start < 20_000_000L) {
            Thread.yield();
        }
        assert done;
    }
}
