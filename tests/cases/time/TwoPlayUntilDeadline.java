// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// Neither thread goes round alone, and together they watch the clock.
import java.util.concurrent.*;

public class TwoPlayUntilDeadline {
    public static void main(String[] args) throws Exception {
        Semaphore ping = new Semaphore(0), pong = new Semaphore(0);
        Thread echo = new Thread(() -> {
            while (true) {
                ping.acquireUninterruptibly();
                pong.release();
            }
        });
        echo.setDaemon(true);
        echo.start();
        long start = System.nanoTime();
        while (System.nanoTime() - start < 600_000_000_000L) {
            ping.release();
            pong.acquireUninterruptibly();
        }
        assert System.nanoTime() - start < 600_000_000_000L;
    }
}
