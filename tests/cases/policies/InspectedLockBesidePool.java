// mode: check
// expect: exception java.lang.AssertionError
// The program's lock has its real queue, while the pool's locks stay modelled.
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class InspectedLockBesidePool {
    public static void main(String[] args) throws Exception {
        ReentrantLock lock = new ReentrantLock();
        ExecutorService pool = Executors.newSingleThreadExecutor();
        lock.lock();
        pool.execute(lock::lock);
        boolean isWanted = lock.hasQueuedThreads();
        lock.unlock();
        pool.shutdown();
        assert !isWanted;
    }
}
