// mode: check
// expect: ok
// Timed calls that succeed are work.
import java.util.concurrent.*;

public class HandsOverForEverWithTimeouts {
    static volatile boolean stop;

    public static void main(String[] args) throws Exception {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);
        new Thread(new FutureTask<>(() -> {
            while (!stop) {
                queue.offer(1, 1, TimeUnit.SECONDS);
            }
            return null;
        })).start();
        while (!stop) {
            queue.poll(1, TimeUnit.SECONDS);
        }
    }
}
