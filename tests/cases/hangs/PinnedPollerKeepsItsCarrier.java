// mode: check
// expect: hang
// options: --processors 1
// release: 21
// It keeps it between its sleeps too, so the setter never starts.
import java.util.concurrent.locks.*;

public class PinnedPollerKeepsItsCarrier {
    static volatile boolean ready;

    public static void main(String[] args) throws Exception {
        Thread poller = Thread.startVirtualThread(() -> {
            synchronized (PinnedPollerKeepsItsCarrier.class) {
                while (!ready) {
                    LockSupport.parkNanos(10_000_000);
                }
            }
        });
        Thread.startVirtualThread(() -> ready = true);
        poller.join();
    }
}
