// mode: check
// expect: ok
// options: --timeouts last
// This one is not.
public class LongDeadlineLoopHolds {
    static volatile boolean done;

    public static void main(String[] args) throws Exception {
        new Thread(() -> done = true).start();
        long start = System.nanoTime();
        while (!done && System.nanoTime() - start < 5000_000_000L) {
            Thread.onSpinWait();
        }
        assert done;
    }
}
