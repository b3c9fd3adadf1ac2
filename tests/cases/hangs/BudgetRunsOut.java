// mode: check
// expect: ok
// options: --timeouts last
// The loop adds up the time that one of its waits took.
import java.util.concurrent.*;

public class BudgetRunsOut {
    public static void main(String[] args) throws Exception {
        BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
        for (long left = 5000; left > 0; Thread.sleep(5)) {
            Thread.sleep(5);
            Thread.sleep(5);
            long start = System.currentTimeMillis();
            queue.poll(10, TimeUnit.MILLISECONDS);
            left -= System.currentTimeMillis() - start;
        }
    }
}
