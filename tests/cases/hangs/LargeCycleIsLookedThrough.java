// mode: check
// expect: hang
// The cycle has more states than a first look allows for.
import java.util.concurrent.*;

public class LargeCycleIsLookedThrough {
    static volatile int count;
    static volatile boolean stop;

    public static void main(String[] args) throws Exception {
        Thread daemon = new Thread(() -> {
            while (true) {
                count = (count + 1) % 30_000;
                Thread.yield();
            }
        });
        daemon.setDaemon(true);
        daemon.start();
        new CountDownLatch(1).await();
    }
}
