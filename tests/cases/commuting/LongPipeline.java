// mode: check
// expect: ok
// options: --search dfs --time-limit 60
// Each queue has one producer and one consumer, so every schedule computes the same.
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

public class LongPipeline {
    static final int STAGES = 8, ITEMS = 50;

    public static void main(String[] args) throws Exception {
        BlockingQueue<Integer> last = null;
        for (int stage = 0; stage < STAGES; stage++) {
            BlockingQueue<Integer> in = last, out = new ArrayBlockingQueue<>(2);
            start(() -> {
                for (int i = 0; i < ITEMS; i++) out.put(in == null ? i : in.take() + 1);
            });
            last = out;
        }
        for (int i = 0; i < ITEMS; i++) assert last.take() == i + STAGES - 1;
    }

    interface Body { void run() throws Exception; }

    static Thread start(Body body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        thread.start();
        return thread;
    }
}
