// mode: check
// expect: ok
// options: --search dfs
// A task that polls by submitting itself would take ever new threads, where a real pool comes back to a state.
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class TaskSubmitsItself {
    static final ExecutorService pool = Executors.newFixedThreadPool(2);
    static final CountDownLatch done = new CountDownLatch(1);
    static volatile boolean isReady;

    static void poll() {
        if (isReady) done.countDown();
        else pool.execute(TaskSubmitsItself::poll);
    }

    public static void main(String[] args) throws Exception {
        pool.execute(TaskSubmitsItself::poll);
        isReady = true;
        done.await();
        pool.shutdown();
    }
}
