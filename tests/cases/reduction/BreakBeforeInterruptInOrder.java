// mode: check
// grade: basic
// expect: ok
// The twin of BreakBeforeInterrupt. The interrupt comes before the flag.
public class BreakBeforeInterruptInOrder {
    static volatile boolean cancelled;

    public static void main(String[] args) {
        Thread worker = new Thread(() -> {
            assert !cancelled || Thread.interrupted();
        });
        worker.start();
        worker.interrupt();
        cancelled = true;
    }
}
