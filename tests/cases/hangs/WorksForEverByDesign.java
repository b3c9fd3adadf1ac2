// mode: check
// expect: ok
// Every path goes on for ever, and changes shared data.
import java.util.concurrent.*;

public class WorksForEverByDesign {
    public static void main(String[] args) throws Exception {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);
        new Thread(new FutureTask<>(() -> {
            while (true) {
                queue.put(1);
            }
        })).start();
        while (true) {
            queue.take();
        }
    }
}
