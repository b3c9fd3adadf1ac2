// mode: check
// release: 17
// expect: deadlock
// The task comes after the second worker has looked, and before it counts as idle. The first waits for that task.
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;

public class ForkJoinWorkerIdlesBesideTask {
    public static void main(String[] args) throws Exception {
        ForkJoinPool pool = new ForkJoinPool(2);
        Semaphore begun = new Semaphore(0), done = new Semaphore(0);
        pool.execute(() -> {
            begun.release();
            done.acquireUninterruptibly();
        });
        begun.acquire();
        pool.execute(begun::release);
        begun.acquire();
        pool.execute(begun::release);
        begun.acquire();
        done.release();
    }
}
