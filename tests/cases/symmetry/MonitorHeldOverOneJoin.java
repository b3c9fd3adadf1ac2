// mode: check
// expect: deadlock
// options: --search dfs
// The parent releases a monitor after its first join, and the twin that it joins may be the one that needs it.
import java.util.concurrent.atomic.AtomicInteger;

public class MonitorHeldOverOneJoin {
    static final AtomicInteger tickets = new AtomicInteger();
    static final Object lock = new Object();

    static Thread twin() {
        return new Thread(() -> {
            Thread.yield(); // so that the first round already finds them to be twins
            if (tickets.getAndIncrement() == 0) return;
            synchronized (lock) {}
        });
    }

    public static void main(String[] args) throws Exception {
        Thread first = twin(), second = twin();
        synchronized (lock) {
            first.start();
            second.start();
            first.join();
        }
        second.join();
    }
}
