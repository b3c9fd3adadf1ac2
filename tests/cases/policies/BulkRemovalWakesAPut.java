// mode: check
// expect: ok
// The queue asks its own lock whether anyone waits, and must get a true answer.
import java.util.ArrayList;
import java.util.concurrent.ArrayBlockingQueue;

public class BulkRemovalWakesAPut {
    public static void main(String[] args) throws Exception {
        ArrayBlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);
        queue.add(1);
        Thread producer = new Thread(() -> {
            try {
                queue.put(2);
            } catch (InterruptedException unexpected) {
                throw new IllegalStateException(unexpected);
            }
        });
        producer.start();
        queue.drainTo(new ArrayList<>());
        producer.join();
    }
}
