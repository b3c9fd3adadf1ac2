// mode: check
// expect: exception java.lang.IllegalStateException
// options: --search dfs --timeouts last
// An interrupt of a twin that has ended would have reached a sleeper, had the other one won.
import java.util.concurrent.atomic.AtomicInteger;

public class InterruptOfEndedTwin {
    static final AtomicInteger tickets = new AtomicInteger();

    static Thread twin() {
        return new Thread(() -> {
            Thread.yield(); // so that the first round already finds them to be twins
            try {
                if (tickets.getAndIncrement() != 0) Thread.sleep(60_000);
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
    }

    public static void main(String[] args) throws Exception {
        Thread first = twin(), second = twin();
        first.start();
        second.start();
        Thread.sleep(10_000);
        first.interrupt();
        first.join();
        second.join();
    }
}
