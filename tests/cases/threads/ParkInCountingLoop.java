// mode: check
// expect: ok
// Early returns are bounded, so the count is too.
import java.util.concurrent.locks.LockSupport;

public class ParkInCountingLoop {
    static volatile boolean isReady;
    static long parks;

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        new Thread(() -> {
            isReady = true;
            LockSupport.unpark(main);
        }).start();
        while (!isReady) {
            parks++;
            LockSupport.park();
        }
    }
}
