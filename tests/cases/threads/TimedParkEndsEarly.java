// mode: check
// expect: exception java.lang.AssertionError
// The clock shows that the time is not up.
import java.util.concurrent.locks.LockSupport;

public class TimedParkEndsEarly {
    public static void main(String[] args) throws Exception {
        long start = System.nanoTime();
        LockSupport.parkNanos(1_000_000_000);
        assert System.nanoTime() - start >= 1_000_000_000;
    }
}
