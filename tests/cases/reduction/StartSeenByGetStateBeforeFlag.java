// mode: check
// grade: basic
// expect: ok
// The twin of StartSeenByGetState. The worker starts before the write.
public class StartSeenByGetStateBeforeFlag {
    static volatile boolean started;

    public static void main(String[] args) {
        Thread worker = new Thread(() -> {});
        new Thread(() -> {
            assert !started || worker.getState() != Thread.State.NEW;
        }).start();
        worker.start();
        started = true;
    }
}
