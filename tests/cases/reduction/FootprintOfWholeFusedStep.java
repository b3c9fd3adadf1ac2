// mode: check
// grade: basic
// expect: exception java.lang.AssertionError
// The two steps begin at the tail and at the head, and only their later touches conflict.
import java.util.concurrent.ConcurrentLinkedQueue;

public class FootprintOfWholeFusedStep {
    static final ConcurrentLinkedQueue<Integer> queue = new ConcurrentLinkedQueue<>();
    static Integer taken;

    public static void main(String[] args) throws InterruptedException {
        Thread taker = new Thread(() -> taken = queue.poll());
        taker.start();
        queue.offer(1);
        taker.join();
        assert taken != null;
    }
}
