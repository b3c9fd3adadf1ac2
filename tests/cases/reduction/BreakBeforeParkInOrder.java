// mode: check
// grade: basic
// expect: ok
// The twin of BreakBeforePark. The first permit is used before the flag is set.
import java.util.concurrent.locks.LockSupport;

public class BreakBeforeParkInOrder {
    static volatile boolean ready;

    public static void main(String[] args) {
        Thread worker = new Thread(() -> {
            LockSupport.unpark(Thread.currentThread());
            LockSupport.park();
            ready = true;
            LockSupport.park();
        });
        worker.start();
        while (!ready) {}
        LockSupport.unpark(worker);
    }
}
