// mode: check
// expect: exception java.lang.AssertionError
// A monitor that is held only briefly can still block an atomic section, which lets the others see inside.
import gov.nasa.jpf.vm.Verify;

public class AtomicSectionWaitsForMonitor {
    static final Object lock = new Object();
    static volatile int x;

    public static void main(String[] args) {
        new Thread(() -> {
            synchronized (lock) { }
            assert x == 0;
        }).start();
        Verify.beginAtomic();
        x = 1;
        synchronized (lock) {
            x = 0;
        }
        Verify.endAtomic();
    }
}
