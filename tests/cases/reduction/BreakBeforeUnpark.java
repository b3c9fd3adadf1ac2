// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The daemon passes three parks only if it uses its own permit between main's flag and main's unpark.
import java.util.concurrent.locks.LockSupport;

public class BreakBeforeUnpark {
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
        ready = true;
        LockSupport.unpark(daemon);
    }
}
