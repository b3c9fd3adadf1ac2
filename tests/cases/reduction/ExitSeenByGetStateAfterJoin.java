// mode: check
// grade: basic
// expect: ok
// The twin of ExitSeenByGetState. After the join the worker has terminated.
public class ExitSeenByGetStateAfterJoin {
    static volatile boolean done;

    public static void main(String[] args) throws InterruptedException {
        Thread worker = new Thread(() -> done = true);
        worker.start();
        if (done) {
            worker.join();
            assert worker.getState() == Thread.State.TERMINATED;
        }
    }
}
