// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs --timeouts last
// A thread that is yet to begin a short wait depends on every step, since the wait may expire before it.
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

public class RivalBeginsShortWait {
    static volatile int early, late;

    public static void main(String[] args) throws Exception {
        both(() -> early = 1, () -> early = 1);
        CountDownLatch go = new CountDownLatch(1), open = new CountDownLatch(1);
        start(() -> {
            go.await();
            early = 2;
            open.countDown();
        });
        start(() -> {
            go.await();
            if (late == 1 && late == 2) {
                assert open.await(1, TimeUnit.MILLISECONDS);
            }
        });
        start(() -> {
            go.await();
            late = 1;
            late = 2;
        });
        go.countDown();
    }

    interface Body { void run() throws Exception; }

    static Thread start(Body body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        thread.start();
        return thread;
    }

    static void both(Body one, Body other) throws InterruptedException {
        Thread first = start(one), second = start(other);
        first.join();
        second.join();
    }
}
