// mode: check
// expect: exception java.lang.AssertionError
// options: --timeouts last --stall 0
// No state recurs, so the sleep ends only because the workers have computed for as long.
import java.util.concurrent.atomic.*;

public class CountingWorkersAreStopped {
    static volatile boolean stop;
    static volatile int total;

    static Thread counter(AtomicInteger exact) {
        return new Thread(() -> {
            while (!stop) {
                total++;
                exact.incrementAndGet();
            }
        });
    }

    public static void main(String[] args) throws Exception {
        AtomicInteger exact = new AtomicInteger();
        Thread first = counter(exact), second = counter(exact);
        first.start();
        second.start();
        Thread.sleep(60);
        stop = true;
        first.join();
        second.join();
        assert total == exact.get();
    }
}
