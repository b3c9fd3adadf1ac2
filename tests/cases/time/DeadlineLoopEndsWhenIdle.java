// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last
// Nobody sets the flag, so the hour passes, and the loop is no hang.
import java.util.concurrent.*;

public class DeadlineLoopEndsWhenIdle {
    static volatile boolean done;

    public static void main(String[] args) throws Exception {
        CountDownLatch never = new CountDownLatch(1);
        Thread idle = new Thread(() -> {
            try {
                never.await();
            } catch (InterruptedException stop) {
                done = true;
            }
        });
        idle.setDaemon(true);
        idle.start();
        long end = System.currentTimeMillis() + 3_600_000;
        long now;
        do {
            now = System.currentTimeMillis();
        } while (!done && now < end);
        assert done;
    }
}
