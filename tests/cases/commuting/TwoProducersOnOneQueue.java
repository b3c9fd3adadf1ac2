// mode: check
// expect: exception java.lang.AssertionError
// options: --search dfs
// Only a put and a take commute; two puts do not.
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

public class TwoProducersOnOneQueue {
    public static void main(String[] args) throws Exception {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(2);
        both(() -> queue.put(1), () -> queue.put(2));
        assert queue.take() == 1;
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

    static void both(Body one, Body other) throws InterruptedException {
        Thread first = start(one), second = start(other);
        first.join();
        second.join();
    }
}
