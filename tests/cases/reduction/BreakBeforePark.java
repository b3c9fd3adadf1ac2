// mode: check
// grade: basic
// expect: deadlock
// Main's unpark can come between the flag and the first park, when it adds nothing to the permit already there.
import java.util.concurrent.locks.LockSupport;

public class BreakBeforePark {
    static volatile boolean ready;

    public static void main(String[] args) {
        Thread worker = new Thread(() -> {
            LockSupport.unpark(Thread.currentThread());
            ready = true;
            LockSupport.park();
            LockSupport.park();
        });
        worker.start();
        while (!ready) {}
        LockSupport.unpark(worker);
    }
}
