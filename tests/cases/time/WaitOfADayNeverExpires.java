// mode: check
// expect: ok
// prints: waits of a day or more never expire
// Not even under `any`, and not in the real code either.
import java.util.concurrent.*;

public class WaitOfADayNeverExpires {
    public static void main(String[] args) throws Exception {
        BlockingQueue<Integer> queue = new SynchronousQueue<>();
        new Thread(() -> {
            try {
                queue.put(1);
            } catch (InterruptedException unexpected) {
                throw new AssertionError(unexpected);
            }
        }).start();
        assert queue.poll(1, TimeUnit.DAYS) != null;
    }
}
