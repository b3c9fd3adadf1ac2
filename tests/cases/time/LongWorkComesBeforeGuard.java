// mode: check
// expect: ok
// options: --timeouts last
// Work that came before a wait began does not count against it.
import java.util.concurrent.*;

public class LongWorkComesBeforeGuard {
    static long sum;

    public static void main(String[] args) throws Exception {
        CountDownLatch finished = new CountDownLatch(1), go = new CountDownLatch(1);
        new Thread(() -> {
            while (go.getCount() > 0) {
                Thread.yield();
            }
            finished.countDown();
        }).start();
        for (int i = 0; i < 5_000_000; i++) {
            sum += i;
        }
        go.countDown();
        assert finished.await(60, TimeUnit.MILLISECONDS);
    }
}
