// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// prints: times out after 10 ms while worker can run
// A guard of 10 ms can expire while the worker has yet to run.
import java.util.concurrent.*;

public class ShortTimeoutNamesTheOthers {
    public static void main(String[] args) throws Exception {
        CountDownLatch finished = new CountDownLatch(1);
        new Thread(() -> finished.countDown(), "worker").start();
        assert finished.await(10, TimeUnit.MILLISECONDS);
    }
}
