// mode: check
// expect: exception java.lang.AssertionError
// An interrupt also unparks, so on HotSpot the park returns at once in every run.
import java.util.concurrent.locks.LockSupport;

public class InterruptLeavesPermit {
    static volatile boolean ready;

    public static void main(String[] args) {
        Thread main = Thread.currentThread();
        main.interrupt();
        Thread.interrupted();
        new Thread(() -> {
            LockSupport.parkNanos(100_000_000);
            ready = true;
            LockSupport.unpark(main);
        }).start();
        if (!ready) LockSupport.park();
        assert ready;
    }
}
