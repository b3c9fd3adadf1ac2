// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs --timeouts last
// The second join's clock starts when the first twin ends, so it matters which one is the slow one.
import java.util.concurrent.atomic.AtomicInteger;

public class TimedJoinsOfTwins {
    static final AtomicInteger tickets = new AtomicInteger();
    static final AtomicInteger done = new AtomicInteger();

    static Thread twin() {
        return new Thread(() -> {
            Thread.yield(); // so that the first round already finds them to be twins
            try {
                Thread.sleep(tickets.getAndIncrement() == 0 ? 15_000 : 30_000);
                done.incrementAndGet();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
    }

    public static void main(String[] args) throws Exception {
        Thread first = twin(), second = twin();
        first.start();
        second.start();
        first.join(20_000);
        second.join(20_000);
        assert done.get() == 2;
    }
}
