// mode: check
// expect: exception java.lang.AssertionError
// Nothing but the early return lets the park end before the flag is set.
import java.util.concurrent.locks.LockSupport;

public class ParkWithoutLoop {
    static volatile boolean isReady;

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        new Thread(() -> {
            isReady = true;
            LockSupport.unpark(main);
        }).start();
        LockSupport.park(ParkWithoutLoop.class);
        assert isReady;
    }
}
