// mode: check
// grade: basic
// expect: ok
// The twin of ExitSeenByIsAlive. After the join the worker is not alive.
public class ExitSeenByIsAliveAfterJoin {
    static volatile boolean done;

    public static void main(String[] args) throws InterruptedException {
        Thread worker = new Thread(() -> done = true);
        worker.start();
        if (done) {
            worker.join();
            assert !worker.isAlive();
        }
    }
}
