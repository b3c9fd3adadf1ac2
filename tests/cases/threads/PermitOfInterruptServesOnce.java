// mode: check
// expect: deadlock
// The first park has used it up.
import java.util.concurrent.locks.LockSupport;

public class PermitOfInterruptServesOnce {
    public static void main(String[] args) throws Exception {
        Thread.currentThread().interrupt();
        LockSupport.park();
        Thread.interrupted();
        LockSupport.park();
    }
}
