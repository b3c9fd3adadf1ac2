// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// The next task on a worker holds the lock that an earlier one has not released.
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;

public class TaskLeavesLockToNext {
    static final ReentrantLock lock = new ReentrantLock();

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        pool.submit(lock::lock).get();
        pool.submit(() -> {}).get();
        pool.execute(() -> { assert !lock.tryLock(); });
        pool.shutdown();
    }
}
