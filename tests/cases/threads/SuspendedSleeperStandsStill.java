// mode: check
// expect: ok
// release: 17
@SuppressWarnings("removal")
public class SuspendedSleeperStandsStill {
    static volatile int progress;

    public static void main(String[] args) throws InterruptedException {
        Thread worker = new Thread(() -> {
            progress = 1;
            java.util.concurrent.locks.LockSupport.parkNanos(1000);
            progress = 2;
        });
        worker.start();
        worker.suspend();
        int seen = progress;
        Thread.sleep(10);
        assert seen == progress;
        worker.resume();
        worker.join();
        assert progress == 2;
    }
}
