// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The worker is still alive just after its last write.
public class ExitSeenByIsAlive {
    static volatile boolean done;

    public static void main(String[] args) {
        Thread worker = new Thread(() -> done = true);
        worker.start();
        if (done) {
            assert !worker.isAlive();
        }
    }
}
