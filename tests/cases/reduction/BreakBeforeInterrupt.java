// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The worker can see the flag before the interrupt that follows it.
public class BreakBeforeInterrupt {
    static volatile boolean cancelled;

    public static void main(String[] args) {
        Thread worker = new Thread(() -> {
            assert !cancelled || Thread.interrupted();
        });
        worker.start();
        cancelled = true;
        worker.interrupt();
    }
}
