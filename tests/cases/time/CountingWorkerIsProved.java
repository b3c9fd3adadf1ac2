// mode: check
// expect: ok
// options: --timeouts last --stall 5ms
// prints: long work takes time
// Once work has made time pass, it cannot hold the test up for ever.
import java.util.concurrent.atomic.*;

public class CountingWorkerIsProved {
    static volatile boolean stop;

    public static void main(String[] args) throws Exception {
        AtomicLong count = new AtomicLong();
        Thread worker = new Thread(() -> {
            while (!stop) {
                count.incrementAndGet();
            }
        });
        worker.start();
        Thread.sleep(20);
        stop = true;
        worker.join();
        assert count.get() > 0;
    }
}
