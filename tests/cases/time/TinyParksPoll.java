// mode: check
// expect: ok
// options: --timeouts last
// A loop of waits of a nanosecond must not take a state for each.
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class TinyParksPoll {
    static volatile int step;

    public static void main(String[] args) throws Exception {
        CountDownLatch finished = new CountDownLatch(1);
        new Thread(() -> {
            while (step < 3) {
                LockSupport.parkNanos(1);
            }
            finished.countDown();
        }).start();
        step++;
        step++;
        Thread.sleep(100);
        step++;
        assert finished.await(5, TimeUnit.SECONDS);
    }
}
