// mode: check
// release: 25
// expect: exception java.lang.AssertionError
// Some producer waits all the time. Yet a poll that loses the race for the first one can miss the second.
import java.util.concurrent.SynchronousQueue;

public class FairHandOverMissesWaiter {
    static final SynchronousQueue<Integer> queue = new SynchronousQueue<>(true);

    static void startProducer() {
        Thread producer = new Thread(() -> {
            try {
                queue.put(1);
            } catch (InterruptedException unexpected) {
                throw new IllegalStateException(unexpected);
            }
        });
        producer.start();
        while (producer.getState() != Thread.State.WAITING && producer.isAlive()) Thread.yield();
    }

    public static void main(String[] args) {
        startProducer();
        new Thread(() -> {
            assert queue.poll() != null;
        }).start();
        startProducer();
        queue.poll();
    }
}
