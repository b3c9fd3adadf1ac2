// mode: check
// expect: exception java.lang.AssertionError
// A lock that is held only briefly can still block an atomic section, which lets the others see inside.
import gov.nasa.jpf.vm.Verify;
import java.util.concurrent.locks.ReentrantLock;

public class AtomicSectionWaitsForLock {
    static final ReentrantLock lock = new ReentrantLock();
    static volatile int x;

    public static void main(String[] args) {
        new Thread(() -> {
            lock.lock();
            lock.unlock();
            assert x == 0;
        }).start();
        Verify.beginAtomic();
        x = 1;
        lock.lock();
        x = 0;
        lock.unlock();
        Verify.endAtomic();
    }
}
