// mode: check
// expect: hang
// options: --timeouts last
// prints: from here on, for ever
// prints: waits on
// The daemon keeps waking, and never opens the latch.
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class WaitBesideSleepingDaemon {
    public static void main(String[] args) throws Exception {
        Thread daemon = new Thread(() -> {
            while (true) {
                LockSupport.parkNanos(1_000_000_000);
            }
        });
        daemon.setDaemon(true);
        daemon.start();
        new CountDownLatch(1).await();
    }
}
