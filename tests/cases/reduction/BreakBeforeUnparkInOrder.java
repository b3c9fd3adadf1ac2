// mode: check
// grade: basic
// expect: ok
// The twin of BreakBeforeUnpark. Both permits are given before the first park, and make one.
import java.util.concurrent.locks.LockSupport;

public class BreakBeforeUnparkInOrder {
    static volatile boolean ready;

    public static void main(String[] args) {
        Thread daemon = new Thread(() -> {
            while (!ready) {}
            LockSupport.unpark(Thread.currentThread());
            LockSupport.park();
            LockSupport.park();
            LockSupport.park(); // one may return for no reason
            throw new AssertionError("two permits");
        });
        daemon.setDaemon(true);
        daemon.start();
        LockSupport.unpark(daemon);
        ready = true;
    }
}
