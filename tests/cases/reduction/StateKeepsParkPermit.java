// mode: check
// grade: basic
// expect: deadlock
// Two states differ only in the thread's park permit.
import gov.nasa.jpf.vm.Verify;
import java.util.concurrent.locks.LockSupport;

public class StateKeepsParkPermit {
    public static void main(String[] args) {
        if (Verify.getInt(0, 2) != 1) {
            LockSupport.unpark(Thread.currentThread());
        }
        Verify.getBoolean(); // the state is stored and matched here
        LockSupport.park();
    }
}
