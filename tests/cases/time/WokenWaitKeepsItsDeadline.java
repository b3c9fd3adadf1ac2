// mode: check
// expect: ok
// options: --timeouts last
// The library waits again with what is left, so the whole takes 200 ms.
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class WokenWaitKeepsItsDeadline {
    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        Thread waker = new Thread(() -> {
            LockSupport.parkNanos(120_000_000);
            LockSupport.unpark(main);
        });
        long start = System.nanoTime();
        waker.start();
        assert new SynchronousQueue<Integer>().poll(200, TimeUnit.MILLISECONDS) == null;
        long elapsed = (System.nanoTime() - start) / 1_000_000;
        assert elapsed >= 200 && elapsed < 300 : elapsed;
    }
}
