// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The worker has not terminated just after its last write.
public class ExitSeenByGetState {
    static volatile boolean done;

    public static void main(String[] args) {
        Thread worker = new Thread(() -> done = true);
        worker.start();
        if (done) {
            assert worker.getState() == Thread.State.TERMINATED;
        }
    }
}
