// mode: check
// expect: ok
// options: --processors 2
// release: 25
// On JDK 25 a virtual thread gives its carrier up inside `synchronized` too.
import java.util.concurrent.locks.*;

public class SynchronizedPinsNoLonger {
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
            Thread.startVirtualThread(SynchronizedPinsNoLonger::log),
            Thread.startVirtualThread(SynchronizedPinsNoLonger::logPinned),
            Thread.startVirtualThread(SynchronizedPinsNoLonger::logPinned),
        };
        for (Thread thread : threads) {
            thread.join();
        }
    }
}
