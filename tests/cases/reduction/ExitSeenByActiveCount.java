// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The worker is still counted just after its last write.
public class ExitSeenByActiveCount {
    static volatile boolean done;

    public static void main(String[] args) {
        int before = Thread.activeCount();
        Thread worker = new Thread(() -> done = true);
        worker.start();
        if (done) {
            assert Thread.activeCount() == before;
        }
    }
}
