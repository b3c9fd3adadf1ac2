// mode: check
// expect: ok
// options: --timeouts last
// The consumer starts its wait anew all the time, so only the sleep gets nearer to its end.
import java.util.concurrent.*;

public class FedPollOutlastsSleep {
    static volatile boolean stop;

    public static void main(String[] args) throws Exception {
        Semaphore items = new Semaphore(0), room = new Semaphore(1);
        Thread producer = new Thread(() -> {
            while (true) {
                room.acquireUninterruptibly();
                items.release();
            }
        });
        producer.setDaemon(true);
        FutureTask<Void> consumer = new FutureTask<>(() -> {
            while (!stop) {
                assert items.tryAcquire(100, TimeUnit.MILLISECONDS);
                room.release();
            }
            return null;
        });
        producer.start();
        new Thread(consumer).start();
        Thread.sleep(1000);
        stop = true;
        consumer.get();
    }
}
