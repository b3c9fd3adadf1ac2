// mode: check
// expect: exception java.lang.IllegalStateException
// The exception reaches the program's handler, and the thread lives on.
import java.util.concurrent.*;

public class PoolWithHandlerOfItsOwn {
    public static void main(String[] args) throws Exception {
        CountDownLatch handled = new CountDownLatch(1);
        new ForkJoinPool(1, ForkJoinPool.defaultForkJoinWorkerThreadFactory, (thread, failure) -> handled.countDown(), true)
                .execute(() -> { throw new IllegalStateException(); });
        handled.await();
    }
}
