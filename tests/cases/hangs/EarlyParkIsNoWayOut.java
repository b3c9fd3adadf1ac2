// mode: check
// expect: hang
// The park may return for no reason, and need not.
import java.util.concurrent.locks.*;

public class EarlyParkIsNoWayOut {
    public static void main(String[] args) throws Exception {
        Thread daemon = new Thread(() -> {
            while (true) {
                Thread.yield();
            }
        });
        daemon.setDaemon(true);
        daemon.start();
        LockSupport.park();
    }
}
