// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The worker is still new just after the write that precedes its start.
public class StartSeenByGetState {
    static volatile boolean started;

    public static void main(String[] args) {
        Thread worker = new Thread(() -> {});
        new Thread(() -> {
            assert !started || worker.getState() != Thread.State.NEW;
        }).start();
        started = true;
        worker.start();
    }
}
