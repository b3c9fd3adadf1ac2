// mode: check
// expect: ok
// A consumer that gives up too early does not make the endless paths wrong.
import java.util.concurrent.*;

public class EndsOnlyByEarlyTimeout {
    public static void main(String[] args) throws Exception {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);
        Thread producer = new Thread(new FutureTask<>(() -> {
            while (true) {
                queue.put(1);
            }
        }));
        producer.setDaemon(true);
        producer.start();
        if (queue.poll(1, TimeUnit.SECONDS) != null) {
            while (true) {
                queue.take();
            }
        }
    }
}
