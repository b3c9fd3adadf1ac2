// mode: check
// grade: basic
// expect: ok
// The twin of StartSeenByIsAlive. The worker starts before the write.
import java.util.concurrent.Semaphore;

public class StartSeenByIsAliveBeforeFlag {
    static volatile boolean started;

    public static void main(String[] args) {
        Semaphore never = new Semaphore(0);
        Thread worker = new Thread(never::acquireUninterruptibly);
        worker.setDaemon(true);
        new Thread(() -> {
            assert !started || worker.isAlive();
        }).start();
        worker.start();
        started = true;
    }
}
