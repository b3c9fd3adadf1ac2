// mode: check
// expect: deadlock
// An early return is no way out.
import java.util.concurrent.locks.LockSupport;

public class ParkThatNobodyEnds {
    public static void main(String[] args) throws Exception {
        LockSupport.park();
    }
}
