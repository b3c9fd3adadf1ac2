// mode: check
// expect: ok
// options: --processors 3
// release: 21
// With three carriers one is always free.
import java.util.concurrent.locks.*;

public class PinnedThreadsLeaveACarrier {
    static final ReentrantLock output = new ReentrantLock();

    static void log() {
        output.lock();
        LockSupport.parkNanos(1_000_000);
        output.unlock();
    }

    static void logPinned() {
        synchronized (new Object()) {
            log();
        }
    }

    public static void main(String[] args) throws Exception {
        Thread[] threads = {
            Thread.startVirtualThread(PinnedThreadsLeaveACarrier::log),
            Thread.startVirtualThread(PinnedThreadsLeaveACarrier::logPinned),
            Thread.startVirtualThread(PinnedThreadsLeaveACarrier::logPinned),
        };
        for (Thread thread : threads) {
            thread.join();
        }
    }
}
