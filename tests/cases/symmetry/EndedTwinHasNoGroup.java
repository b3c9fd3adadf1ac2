// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs --timeouts last
// The end of a twin shows in its Thread, even if the twin that is looked at never ends on the paths that are searched.
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

public class EndedTwinHasNoGroup {
    static final AtomicInteger tickets = new AtomicInteger();
    static final CountDownLatch never = new CountDownLatch(1);

    static Thread twin() {
        return new Thread(() -> {
            Thread.yield(); // so that the first round already finds them to be twins
            try {
                if (tickets.getAndIncrement() == 0) never.await();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
    }

    public static void main(String[] args) throws Exception {
        Thread first = twin(), second = twin();
        first.setDaemon(true);
        second.setDaemon(true);
        first.start();
        second.start();
        Thread.sleep(10_000);
        assert first.getThreadGroup() != null || tickets.get() != 2;
    }
}
