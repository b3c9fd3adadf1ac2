// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// Their stalls must stay apart, or only an overrun would end the loop, and leave no allowance.
import java.util.concurrent.*;

public class TinyWaitsReachADeadline {
    public static void main(String[] args) throws Exception {
        CountDownLatch done = new CountDownLatch(1);
        new Thread(done::countDown).start();
        long end = System.nanoTime() + 2_000_000;
        while (System.nanoTime() < end && !done.await(900, TimeUnit.MICROSECONDS)) {
            continue;
        }
        assert done.await(10, TimeUnit.MILLISECONDS);
    }
}
