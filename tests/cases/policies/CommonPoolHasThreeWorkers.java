// mode: check
// expect: ok
// With four processors, asynchronous stages run in a common pool of three.
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;

public class CommonPoolHasThreeWorkers {
    public static void main(String[] args) throws Exception {
        assert ForkJoinPool.getCommonPoolParallelism() == 3;
        CountDownLatch begun = new CountDownLatch(1);
        CompletableFuture<Boolean> pooled = CompletableFuture.supplyAsync(() -> {
            begun.countDown();
            return Thread.currentThread().getName().startsWith("ForkJoinPool.commonPool-worker-");
        });
        begun.await();
        assert pooled.join();
    }
}
