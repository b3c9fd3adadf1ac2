// mode: check
// expect: ok
// options: --search dfs --time-limit 60
// An update with a pure function is one step.
import java.util.concurrent.atomic.AtomicLong;

public class ManyUpdatesByFunction {
    public static void main(String[] args) throws Exception {
        AtomicLong total = new AtomicLong();
        inThreads(10, id -> total.updateAndGet(value -> value + (1L << id)));
        assert total.get() == 1023;
    }

    interface Body { void run(int id) throws Exception; }

    static void inThreads(int count, Body body) throws InterruptedException {
        Thread[] threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            int id = i;
            threads[i] = new Thread(() -> {
                try {
                    body.run(id);
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
            });
        }
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
    }
}
