// mode: check
// grade: basic
// expect: ok
// The twin of ExitSeenByActiveCount. After the join the worker is not counted.
public class ExitSeenByActiveCountAfterJoin {
    static volatile boolean done;

    public static void main(String[] args) throws InterruptedException {
        int before = Thread.activeCount();
        Thread worker = new Thread(() -> done = true);
        worker.start();
        if (done) {
            worker.join();
            assert Thread.activeCount() == before;
        }
    }
}
