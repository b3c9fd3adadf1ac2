// mode: check
// release: 17
// expect: exception java.lang.AssertionError
// A put joins the queue before it looks at its interrupt flag, and a poll can come between the two.
import java.util.concurrent.SynchronousQueue;

public class InterruptedProducerIsMatched {
    public static void main(String[] args) {
        SynchronousQueue<Integer> queue = new SynchronousQueue<>();
        new Thread(() -> {
            Thread.currentThread().interrupt();
            try {
                queue.put(1);
            } catch (InterruptedException expected) {
                return;
            }
        }).start();
        assert queue.poll() == null;
    }
}
