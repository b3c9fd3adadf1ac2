// mode: check
// expect: ok
// On HotSpot the park returns at once in every run.
import java.util.concurrent.locks.LockSupport;

public class ParkUsesPermitOfInterrupt {
    public static void main(String[] args) throws Exception {
        Thread.currentThread().interrupt();
        Thread.interrupted();
        LockSupport.park();
    }
}
