// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The worker, a daemon that never ends, is not yet alive just after the write that precedes its start.
import java.util.concurrent.Semaphore;

public class StartSeenByIsAlive {
    static volatile boolean started;

    public static void main(String[] args) {
        Semaphore never = new Semaphore(0);
        Thread worker = new Thread(never::acquireUninterruptibly);
        worker.setDaemon(true);
        new Thread(() -> {
            assert !started || worker.isAlive();
        }).start();
        started = true;
        worker.start();
    }
}
