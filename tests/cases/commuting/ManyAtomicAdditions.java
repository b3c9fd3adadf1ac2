// mode: check
// expect: ok
// options: --search dfs --time-limit 60
// Atomic additions whose results nobody reads need one order only.
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

public class ManyAtomicAdditions {
    public static void main(String[] args) throws Exception {
        AtomicInteger hits = new AtomicInteger();
        LongAdder total = new LongAdder();
        inThreads(8, id -> {
            for (int i = 0; i < 1000; i++) {
                hits.incrementAndGet();
                total.add(id);
            }
        });
        assert hits.get() == 8000 && total.sum() == 28000;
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
