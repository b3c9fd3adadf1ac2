// mode: check
// expect: deadlock
// options: -Djdk.virtualThreadScheduler.parallelism=2
// release: 21
// prints: needs a carrier
// The holder of the lock finds no carrier when it wakes.
import java.util.concurrent.locks.*;

public class PinnedThreadsKeepAllCarriers {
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
            Thread.startVirtualThread(PinnedThreadsKeepAllCarriers::log),
            Thread.startVirtualThread(PinnedThreadsKeepAllCarriers::logPinned),
            Thread.startVirtualThread(PinnedThreadsKeepAllCarriers::logPinned),
        };
        for (Thread thread : threads) {
            thread.join();
        }
    }
}
