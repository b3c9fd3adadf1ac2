// mode: check
// grade: basic
// expect: ok
// The twin of StateKeepsParkPermit. The thread always has its permit.
import gov.nasa.jpf.vm.Verify;
import java.util.concurrent.locks.LockSupport;

public class StateKeepsParkPermitCorrect {
    public static void main(String[] args) {
        if (Verify.getInt(0, 2) != 3) {
            LockSupport.unpark(Thread.currentThread());
        }
        Verify.getBoolean(); // the state is stored and matched here
        LockSupport.park();
    }
}
