// Each queue has one producer and one consumer, so every schedule computes the same thing.
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

public class StagesOfAPipeline {
    static final int THREADS = Integer.getInteger("threads", 8), EACH = Integer.getInteger("each", 50);
    static final boolean BUG = Boolean.getBoolean("bug");

    static void stage(BlockingQueue<Integer> in, BlockingQueue<Integer> out, boolean careless) {
        try {
            for (int i = 0; i < EACH; i++) {
                int item = in == null ? i : in.take() + 1;
                if (careless) assert out.offer(item);
                else out.put(item);
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        BlockingQueue<Integer> last = null;
        for (int t = 0; t < THREADS; t++) {
            BlockingQueue<Integer> in = last, out = new ArrayBlockingQueue<>(2);
            boolean careless = BUG && t == THREADS / 2;
            threads.add(new Thread(() -> stage(in, out, careless)));
            last = out;
        }
        threads.forEach(Thread::start);
        for (int i = 0; i < EACH; i++) assert last.take() == i + THREADS - 1;
    }
}
